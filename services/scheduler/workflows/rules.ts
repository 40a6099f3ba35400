import type { WorkflowStep } from "#contracts/workflow-format.ts";
import type { Graph } from "#contracts/workflow-source/graph.ts";
import type { Attempt, RunStep } from "#contracts/workflows.ts";

// What happens next in a run follows from its steps alone. Nothing here does I/O or reads a clock.

export interface Standing {
  graph: Graph<WorkflowStep>;
  steps: ReadonlyMap<string, RunStep>;
}

export interface Terms {
  /** How many agents and commands may be at work. */
  parallel: number;
  /** Whether a step's condition holds. */
  holds(step: WorkflowStep): boolean;
  now: number;
}

export function isActive({ status }: Pick<RunStep, "status">): boolean {
  return status === "running" || status === "waiting" || status === "paused";
}

/** Whether the steps that need it may go on. A doubt or a conflict is never an allowed failure. */
export function isSettled({ graph, steps }: Standing, id: string): boolean {
  const { status, attempts = [] } = steps.get(id) ?? {};
  if (status === "completed" || status === "skipped") return true;
  const isAllowed = graph.steps.get(id)?.allowFailure === true;
  return status === "failed" && isAllowed && !attempts.at(-1)?.conflicts;
}

/** The steps that ended in a way that holds up the run. */
export function obstaclesOf(standing: Standing): RunStep[] {
  return [...standing.steps.values()].filter(
    (step) => step.status !== "pending" && !isActive(step) && !isSettled(standing, step.step),
  );
}

/** The steps to skip and to begin, in their new state. Put each in `steps` before taking the next. */
export function* movesOf(standing: Standing, { parallel, holds, now }: Terms): Generator<RunStep> {
  const { graph, steps } = standing;
  let working = 0;
  for (const step of steps.values()) if (isActive(step) && !waitsForPerson(step)) working += 1;

  for (const definition of graph.order) {
    if (working >= parallel) return;
    const step = steps.get(definition.id);
    const needs = graph.needsOf(definition.id);
    if (step?.status !== "pending" || !needs.every((id) => isSettled(standing, id))) continue;
    const { keepsFiles, ...rest } = step;
    if (needs.length > 0 && needs.every((id) => wasSkipped(steps.get(id))))
      yield { ...rest, status: "skipped", note: "Every step that it needs was skipped." };
    else if (!holds(definition))
      yield { ...rest, status: "skipped", note: `Its condition is false: ${definition.if}` };
    else {
      working += 1;
      const number = step.attempts.length + 1;
      const lane = laneFor(standing, step, parallel);
      const attempt: Attempt = { number, status: "running", lane, keepsFiles, startedAt: now };
      yield { ...rest, status: "running", attempts: [...step.attempts, attempt] };
    }
  }
}

/** The step with its latest attempt changed. One that failed is due again while it has retries. */
export function amended(step: RunStep, changes: Partial<Attempt>, retries = 0): RunStep {
  const earlier = step.attempts.slice(0, -1);
  const attempt = { ...(step.attempts.at(-1) as Attempt), ...changes };
  // Neither a person's no, nor a conflict that no agent is to resolve, would come out otherwise.
  const isDecided = attempt.answer ?? (attempt.conflicts && !attempt.session);
  const again = attempt.status === "failed" && !isDecided && attempt.number <= retries;
  return { ...step, status: again ? "pending" : attempt.status, attempts: [...earlier, attempt] };
}

/** The attempts whose files these steps stand for. One that left none stands for those it needs. */
export function sourcesOf({ graph, steps }: Standing, ids: string[]): Attempt[] {
  const sources: Attempt[] = [];
  const reached = new Set(ids);
  for (const id of reached) {
    const attempt = steps.get(id)?.attempts.at(-1);
    if (attempt?.commit) sources.push(attempt);
    else for (const need of graph.needsOf(id)) reached.add(need);
  }
  return sources;
}

/**
 * A worktree that no other attempt is in. That of a step it needs comes first, as its files are
 * nearly right. One in which a step failed stays as it is, for as long as few have.
 */
function laneFor(standing: Standing, step: RunStep, mostSpared: number): number {
  const taken = new Set<number | undefined>();
  for (const other of standing.steps.values())
    if (isActive(other)) taken.add(other.attempts.at(-1)?.lane);
  for (const other of obstaclesOf(standing).slice(0, mostSpared))
    taken.add(other.attempts.at(-1)?.lane);

  const liked = [step.attempts.at(-1), ...sourcesOf(standing, standing.graph.needsOf(step.step))];
  let lane = liked.find((each) => each?.lane !== undefined && !taken.has(each.lane))?.lane ?? 0;
  while (taken.has(lane)) lane += 1;
  return lane;
}

function waitsForPerson({ attempts }: RunStep): boolean {
  const attempt = attempts.at(-1);
  return attempt?.request !== undefined && attempt.answer === undefined;
}

function wasSkipped(step: RunStep | undefined): boolean {
  return step?.status === "skipped" && step.standIn === undefined;
}
