import { isDeepStrictEqual } from "node:util";
import { BosunError } from "#contracts/errors.ts";
import { type InputValue, type Workflow, kindOf } from "#contracts/workflow-format.ts";
import { noStep } from "#contracts/workflow-source/check.ts";
import { pathsIn } from "#contracts/workflow-source/expression.ts";
import { Graph } from "#contracts/workflow-source/graph.ts";
import { usesOf } from "#contracts/workflow-source/references.ts";
import type { RunStep } from "#contracts/workflows.ts";
import { type Standing, isSettled } from "./rules.ts";

// The steps that a new run starts with: due, reused from another run, or left out of a debug run.

export interface Plan {
  workflow: Workflow;
  inputs: Record<string, InputValue>;
}

export interface Earlier extends Plan, Standing {
  id: string;
}

export type Seed = Omit<RunStep, "id">;

export function freshSeeds({ steps }: Workflow): Seed[] {
  return steps.map((step) => ({
    step: step.id,
    kind: kindOf(step),
    status: "pending",
    attempts: [],
  }));
}

/** A step runs again if it is the one chosen, did not get through, differs, or follows such a one. */
export function derivedSeeds(plan: Plan, earlier: Earlier, from: string): Seed[] {
  const graph = graphWith(plan, from);
  const stale = plan.workflow.steps
    .map(({ id }) => id)
    .filter(
      (id) =>
        !isSettled(earlier, id) ||
        earlier.steps.get(id)?.standIn !== undefined ||
        !isDeepStrictEqual(meaningOf(plan, graph, id), meaningOf(earlier, earlier.graph, id)),
    );
  const due = graph.onwardFrom([from, ...stale]);
  return freshSeeds(plan.workflow).map((seed) =>
    due.has(seed.step) ? seed : reused(seed, earlier),
  );
}

export function debugSeeds(
  plan: Plan,
  { step, onward, outputs }: { step: string; onward: boolean; outputs: Record<string, string> },
  earlier?: Earlier,
): Seed[] {
  const graph = graphWith(plan, step, ...Object.keys(outputs));
  const due = onward ? graph.onwardFrom([step]) : new Set([step]);
  const before = new Set(due);
  for (const id of before) for (const need of graph.needsOf(id)) before.add(need);
  const standIns = new Map(Object.entries(outputs));

  return freshSeeds(plan.workflow).map((seed): Seed => {
    const id = seed.step;
    if (due.has(id)) return seed;
    // The stand-in tells it from a step that its condition skipped, which a derived run reuses.
    const left = { ...seed, status: "skipped", standIn: "" } as const;
    if (!before.has(id)) return { ...left, note: "It is not part of this debug run." };
    const standIn = standIns.get(id);
    const kept = earlier && isSettled(earlier, id) && reused(seed, earlier);
    if (kept && kept.status !== "skipped") return { ...kept, standIn };
    const output = standIn === undefined ? "its output is empty" : "its output is a stand-in";
    return { ...left, standIn: standIn ?? "", note: `It is not run, and ${output}.` };
  });
}

function graphWith({ workflow }: Plan, ...ids: string[]): Standing["graph"] {
  const graph = new Graph(workflow.steps);
  const unknown = ids.find((id) => !graph.steps.has(id));
  if (unknown !== undefined) throw new BosunError("not_found", `${noStep(unknown, graph)}.`);
  return graph;
}

/** All that decides what a step does, apart from the steps before it. */
function meaningOf({ workflow, inputs }: Plan, graph: Standing["graph"], id: string): unknown {
  const found = graph.steps.get(id);
  if (!found) return undefined;
  const agent = kindOf(found) === "agent" ? (found.agent ?? workflow.agent) : undefined;
  const step = { ...found, agent, title: undefined, minutes: undefined, retries: undefined };
  const paths = usesOf(step).flatMap((use) => pathsIn(use.parse()));
  return [step, paths.map(([root, name = ""]) => root === "inputs" && inputs[name])];
}

function reused(seed: Seed, earlier: Earlier): Seed {
  const { status, attempts } = earlier.steps.get(seed.step) ?? seed;
  const last = attempts.slice(-1).map((attempt) => ({ ...attempt, lane: undefined }));
  return { ...seed, status, attempts: last, note: `Reused from run ${earlier.id}.` };
}
