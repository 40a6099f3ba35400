import { type Node, isSeq } from "yaml";
import { Workflow, type WorkflowProblem } from "#contracts/workflow-format.ts";
import { readWorkflow } from "#contracts/workflow-source/read.ts";
import { parsed } from "./parsed.ts";
import { endOf, headOf } from "./positions.ts";

export interface Lines {
  first: number;
  last: number;
}

/** What the graph and the forms can make of a text. */
export interface Outline {
  /** As written, with its problems, as long as each value has the right type. */
  workflow?: Workflow;
  lines: Map<string, Lines>;
}

export function outlineOf(text: string): Outline {
  const { document, data, lineAt } = parsed(text);
  const list = document.get("steps");
  const workflow = drawable(data);
  if (!workflow || !isSeq(list)) return { lines: new Map() };

  const lines = new Map(
    (list.items as Node[]).map((node, index) => [
      workflow.steps[index]?.id ?? "",
      { first: lineAt(headOf(list, index)), last: lineAt(endOf(text, node)) },
    ]),
  );
  return { workflow, lines };
}

export function problemsOf(text: string): WorkflowProblem[] {
  const { problems } = readWorkflow(text);
  if (problems.every(({ step }) => step !== undefined)) return problems;
  const { lines } = outlineOf(text);
  return problems.map((each) => ({ ...each, step: each.step ?? stepAt(lines, each.line) }));
}

export function stepAt(lines: Outline["lines"], line: number): string | undefined {
  return [...lines].find(([, { first, last }]) => first <= line && line <= last)?.[0];
}

/** An empty prompt or a misspelt key is no reason to stop drawing. */
function drawable(data: unknown): Workflow | undefined {
  const issues = Workflow.safeParse(data).error?.issues ?? [];
  const isMisshapen = issues.some(
    ({ code, path }) => code === "invalid_type" && path[0] !== "name",
  );
  return isMisshapen ? undefined : (data as Workflow);
}
