import type { Session } from "#contracts/sessions.ts";

/** What holds a session up, if it is not its agent. */
export function describeWait({ waitsFor, machine, pool, live }: Session): string | undefined {
  if (waitsFor === "pool") return `Queued until a machine of the pool ${pool} is up and free.`;
  if (waitsFor !== "link") return undefined;
  const meanwhile = live ? "The agent was not stopped, and this catches up" : "This goes on";
  return `The link to ${machine} is down. ${meanwhile} when it is back.`;
}
