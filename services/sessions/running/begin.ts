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
  const cwd = await realPlace(terms.cwd);
  let project: string | undefined;
  for (const hook of hooks.projectOf) project ??= await hook(cwd, call);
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
  await launcher.require(agent, profile, machineOf(cwd));
  let beginning: Beginning = { ...terms, cwd, project, agent, profile, permissions, confined };
  for (const hook of hooks.create) beginning = await hook(beginning, order, call);
  return beginning;
}
