import type { ProcessAction } from "#contracts/processes.ts";
import { errand } from "../errand.ts";
import { type KeptProcess, actOn, fileOutputOf, keptProcesses } from "../processes/kept.ts";

export const listProcesses = errand<string[], KeptProcess[]>(
  "sessions.listProcesses",
  (children, { home }) => keptProcesses(home.keeper, children),
);

export const signalProcess = errand<
  Pick<KeptProcess, "pid" | "began"> & { action: ProcessAction },
  null
>("sessions.signalProcess", ({ action, ...target }) => actOn(target, action).then(() => null));

/** Gives null unless the process writes to a file. */
export const readProcessOutput = errand<{ pid: number; bytes: number }, string | null>(
  "sessions.readProcessOutput",
  async ({ pid, bytes }) => (await fileOutputOf(pid, bytes)) ?? null,
);
