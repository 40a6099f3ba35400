import type { Machine } from "#machine/machines.ts";
import { forgetSpools } from "#machine/sessions/spools.ts";
import type { Conversation } from "../conversation/state.ts";

/** The number of a session's first agent that has not ended, or of its next. */
export function firstLiveOf({ processes, process }: Conversation): number {
  return process ? processes : processes + 1;
}

/** Erases the recorded traffic of a session's agents that have a lower number. */
export async function forgetTraffic(
  machine: Machine,
  session: string,
  before: number,
): Promise<void> {
  if (before > 1) await machine.run(forgetSpools, { prefix: `agent-${session}-`, before });
}
