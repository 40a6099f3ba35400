import { BosunError } from "#contracts/errors.ts";
import { noStep } from "#contracts/workflow-source/check.ts";
import type { Attempt, RunResult, RunStep } from "#contracts/workflows.ts";
import type { Board } from "./board.ts";
import { isActive, obstaclesOf } from "./rules.ts";

// What a person can do to a run. Each only changes its board, and the engine acts on that.

export function pause(board: Board): void {
  board.note({ paused: true });
  for (const step of board.steps.values())
    if (step.kind === "agent" && isActive(step) && !board.attempt(step.step).request)
      board.amend(step.step, { status: "paused" });
}

export function goOn(board: Board): void {
  board.note({ paused: false });
  for (const { step, status } of board.steps.values()) {
    if (status !== "paused") continue;
    board.amend(step, { status: "running", continued: (board.attempt(step).continued ?? 0) + 1 });
  }
}

/** The steps as they are to be put, for a new attempt. */
export function retry(board: Board, id: string | undefined, keepFiles: boolean): RunStep[] {
  const obstacles = obstaclesOf(board);
  const chosen = id === undefined ? obstacles : [requireStep(board, id)];
  const [first] = chosen;
  const hint = "`bosun workflows derive` runs a step again, in a new run.";
  if (first && !obstacles.includes(first))
    throw new BosunError("conflict", `${id} is ${first.status}, and holds nothing up.`, hint);
  const { status } = board.run;
  if (!first && status !== "failed" && status !== "cancelled")
    throw new BosunError("conflict", `Run ${board.id} is ${status}, with nothing to retry.`, hint);
  return chosen.map((step) => {
    // Joining anew would undo what the user has made of a conflict.
    const keeps = keepFiles || board.attempt(step.step).conflicts !== undefined;
    return { ...step, status: "pending", keepsFiles: keeps || undefined };
  });
}

export function answer(board: Board, id: string, given: NonNullable<Attempt["answer"]>): void {
  const { requests } = board.records;
  const { status, attempts } = requireStep(board, id);
  const request = requests.open.get(attempts.at(-1)?.request ?? "");
  if (!request)
    throw new BosunError(
      "conflict",
      `${id} is ${status}, and waits for no approval or confirmation.`,
    );
  const { summary, session } = request;
  requests.decide(request.id, {
    act: given.allow ? "allowed" : "denied",
    by: given.by,
    summary,
    session,
  });
  board.amend(id, { status: "running", answer: given });
}

export function resultOf({ id: run, run: { status, error, work }, steps }: Board): RunResult {
  const summary = ({ step: id, status: state, attempts }: RunStep): RunResult["steps"][number] => {
    const { session = null, cwd, error: why, conflicts, request } = attempts.at(-1) ?? {};
    const open = state === "waiting" ? request : undefined;
    return {
      id,
      status: state,
      session,
      attempts: attempts.length,
      cwd,
      error: why,
      conflicts,
      request: open,
    };
  };
  return { run, status, error, work, steps: [...steps.values()].map(summary) };
}

function requireStep({ steps, graph }: Board, id: string): RunStep {
  const step = steps.get(id);
  if (step) return step;
  throw new BosunError("not_found", `${noStep(id, graph)}.`);
}
