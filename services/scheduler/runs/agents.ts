import type { Agent } from "#contracts/agents.ts";
import { BosunError } from "#contracts/errors.ts";
import { machineOf } from "#contracts/places.ts";
import type { Service } from "#runtime/service.ts";

/** The agents of these ids on a folder's machine. Refuses an id that none has. */
export async function requireAgents(
  service: Service,
  cwd: string,
  ids: string[],
): Promise<Agent[]> {
  const known = await service.call("agents.list", { machine: machineOf(cwd) });
  return ids.map((id) => {
    const agent = known.find((each) => each.id === id);
    if (agent) return agent;
    throw new BosunError("not_found", `There is no agent ${id}.`, "`bosun agents` lists them.");
  });
}

/**
 * A name is the same on every machine, and asking for another's list would have it searched.
 * Wording must not fail a run, so the id stands in.
 */
export async function agentName(service: Service, id: string): Promise<string> {
  const known = await service.call("agents.list", {}).catch(() => []);
  return known.find((each) => each.id === id)?.name ?? id;
}
