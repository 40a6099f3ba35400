import type { WorkflowStep } from "../workflow-format.ts";
import { type Expression, parseExpression } from "./expression.ts";
import { parseCondition, referencesIn } from "./template.ts";

/** Keys and indexes, from the top of a file or of a step. */
export type Path = (string | number)[];

export interface Use {
  at: Path;
  /** As it is written. */
  text: string;
  /** Throws an `ExpressionError`. */
  parse(): Expression;
}

export const stepFields = ["status", "output", "error", "exitCode", "json"];

function textsOf({
  prompt,
  approval,
  stdin,
  agent,
  run = [],
  env = {},
}: WorkflowStep): { at: Path; text?: string }[] {
  return [
    ...Object.entries({ prompt, approval, stdin }).map(([key, text]) => ({ at: [key], text })),
    ...[agent].flat().map((text) => ({ at: ["agent"], text })),
    ...run.map((text, index) => ({ at: ["run", index], text })),
    ...Object.entries(env).map(([name, text]) => ({ at: ["env", name], text })),
  ];
}

/** Every expression in a step. */
export function usesOf(step: WorkflowStep): Use[] {
  const uses = textsOf(step).flatMap(({ at, text = "" }): Use[] => {
    try {
      return referencesIn(text).map(({ inner }) => ({
        at,
        text: inner,
        parse: () => parseExpression(inner),
      }));
    } catch (error) {
      const parse = (): never => {
        throw error;
      };
      return [{ at, text: text.slice(text.lastIndexOf("${{")).split("\n", 1)[0] ?? "", parse }];
    }
  });
  const { if: text } = step;
  return text ? [{ at: ["if"], text, parse: () => parseCondition(text) }, ...uses] : uses;
}
