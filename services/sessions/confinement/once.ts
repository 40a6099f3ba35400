import type { Program } from "#machine/keeper/protocol.ts";
import type { Machine } from "#machine/machines.ts";
import { confineAgent } from "#machine/sessions/sandboxes.ts";
import type { Service } from "#runtime/service.ts";
import { needsOf } from "./settings.ts";

/**
 * For an agent that is started for one exchange on a session's behalf: confined if the session is.
 * It then writes to no project, only to its state and to the `room`, if there is one.
 */
export async function confinedLike(
  { store }: Pick<Service, "store">,
  machine: Machine,
  session: { agent: string; confined?: boolean } | undefined,
  program: Program,
  agent?: string,
  room?: string,
): Promise<Program> {
  if (!session?.confined) return program;
  const needs = { ...needsOf(store, agent ?? session.agent, program, machine.name), room };
  return (await machine.run(confineAgent, { program, needs })).program;
}
