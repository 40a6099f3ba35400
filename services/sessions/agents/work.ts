import type { Agent } from "#contracts/agents.ts";
import { BosunError, messageOf } from "#contracts/errors.ts";
import type { Watching } from "#machine/reporting.ts";
import { endRunErrand } from "#machine/started.ts";
import { newId } from "#runtime/ids.ts";
import { redact } from "#runtime/secrets.ts";
import type { Call } from "#runtime/service.ts";
import { named } from "./describe.ts";
import type { Roster } from "./roster.ts";
import type { Setup } from "./setup.ts";

type Kind = NonNullable<Agent["work"]>["kind"];

export interface Progress extends Watching {
  /** Mark every program with this, so that it can be found and ended after a crash. */
  run: string;
}

export interface Job {
  kind: Kind;
  /** The first progress message. */
  message: string;
  /** The agent as the work finds it, where the job may be the one to add it. */
  initial?(): Setup;
  /** Does the work, and returns the change that records its result. */
  perform(progress: Progress): Promise<(setup: Setup) => Setup>;
}

/** What stops each job of this process, by its run. */
const stoppers = new Map<string, AbortController>();

export function requireIdle(setup: Setup): void {
  const { id, work } = setup;
  if (work?.state !== "running") return;
  const message = `The ${work.kind} of ${id} is still under way.`;
  throw new BosunError(
    "conflict",
    message,
    `Wait for it, or run \`bosun agents cancel ${named(setup)}\`.`,
  );
}

/** Records that a job has begun and replies. The job goes on, and reports in the agent's row. */
export async function beginWork(
  roster: Roster,
  id: string,
  call: Pick<Call, "commit">,
  job: Job,
): Promise<Agent> {
  const running = { kind: job.kind, state: "running", message: job.message, run: newId() } as const;
  const save = await roster.prepare(() => {
    const setup = job.initial?.() ?? roster.get(id);
    requireIdle(setup);
    return { ...setup, work: running };
  });
  const row = call.commit(save);
  void carryOut(roster, id, job, running.run);
  return row;
}

async function carryOut(roster: Roster, id: string, job: Job, run: string): Promise<void> {
  const isWanted = (): boolean => {
    const work = roster.find(id)?.work;
    return work?.run === run && work.state === "running";
  };
  const stop = new AbortController();
  stoppers.set(run, stop);
  const update = (state: "running" | "failed", message: string): void => {
    const work = { kind: job.kind, run, state, message: redact(message) };
    if (isWanted()) roster.put({ ...roster.get(id), work });
  };
  try {
    const record = await job.perform({
      run,
      signal: stop.signal,
      report: (text) => update("running", text),
    });
    const save = await roster.prepare(() => ({ ...record(roster.get(id)), work: undefined }));
    if (isWanted()) save();
  } catch (error) {
    const hint = error instanceof BosunError ? error.hint : undefined;
    update("failed", hint ? `${messageOf(error)} ${hint}` : messageOf(error));
  } finally {
    stoppers.delete(run);
  }
}

/** On another machine, the programs of a job end by themselves when its stream does. */
async function stopRun(roster: Roster, run: string): Promise<void> {
  stoppers.get(run)?.abort();
  if (roster.name === undefined) await roster.machine.run(endRunErrand, run);
}

/** Stops work that runs, and replies once its programs are gone. Dismisses work that failed. */
export async function cancelWork(roster: Roster, id: string, call: Call): Promise<Agent> {
  const { work } = roster.get(id);
  // Without asking the machine, as its link may be the reason to cancel.
  const location = roster.locationOf(id) ?? (await roster.locate(roster.get(id)));
  const cancelled = (): Setup => {
    const setup = roster.get(id);
    if (setup.work?.state !== "running") return { ...setup, work: undefined };
    const message = `The ${setup.work.kind} was cancelled.`;
    return { ...setup, work: { ...setup.work, state: "failed", message } };
  };
  const row = call.commit(() => roster.save(cancelled(), location));
  if (work) await stopRun(roster, work.run);
  return row;
}

/** Fails the work that this or an earlier process of the service began, and ends its programs. */
export async function interruptWork(roster: Roster): Promise<void> {
  const endings = roster.ids().map((id) => {
    const setup = roster.get(id);
    if (setup.work?.state !== "running") return undefined;
    const message = `Bosun stopped during the ${setup.work.kind}. Try again.`;
    roster.put({ ...setup, work: { ...setup.work, state: "failed", message } });
    return stopRun(roster, setup.work.run);
  });
  await Promise.all(endings);
}
