import { BosunError } from "#contracts/errors.ts";
import { machineOf } from "#contracts/places.ts";
import type { Beginning } from "../conversation/commands.ts";
import type { Order } from "../conversation/state.ts";
import type { Parts } from "../parts.ts";
import type { CallIds } from "./hooks.ts";

/** Settles the terms on which a new session works at a place, or refuses. This may make a worktree. */
export async function beginAt(
  { realPlace, projects, launcher, hooks }: Parts,
  terms: Omit<Beginning, "agent" | "permissions">,
  order: Order,
  call: CallIds,
): Promise<Beginning> {
  const machine = machineOf(terms.cwd);
  // Asked together, these cost another machine one round trip. The project may yet name other terms.
  const startable =
    order.agent &&
    launcher.require(order.agent, order.profile, machine).then(
      () => true,
      () => false,
    );
  const [cwd, ...found] = await Promise.all([
    realPlace(terms.cwd),
    ...hooks.projectOf.map((hook) => hook(terms.cwd, call)),
  ]);
  const project = found.find((each) => each !== undefined);
  const defaults = projects.get(cwd) ?? (project === undefined ? undefined : projects.get(project));
  const agent = order.agent ?? defaults?.agent;
  if (agent === undefined) {
    throw new BosunError(
      "invalid",
      "No agent was named, and this project has no default.",
      "`bosun agents` lists them.",
    );
  }
  const profile = order.profile ?? new Map(Object.entries(defaults?.profiles ?? {})).get(agent);
  const permissions = order.permissions ?? defaults?.permissions ?? "ask";
  const confined = order.confined ?? defaults?.confined ?? false;
  if (profile !== order.profile || !(await startable))
    await launcher.require(agent, profile, machine);
  let beginning: Beginning = { ...terms, cwd, project, agent, profile, permissions, confined };
  for (const hook of hooks.create) beginning = await hook(beginning, order, call);
  return beginning;
}
