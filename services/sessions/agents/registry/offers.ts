import type { RegistryAgent } from "#contracts/agents.ts";
import { BosunError } from "#contracts/errors.ts";
import { catalog, demoId } from "../catalog.ts";
import type { Roster } from "../roster.ts";
import { runs } from "../setup.ts";
import { type Recipe, type RegistryEntry, recipeOf } from "./format.ts";

/** An entry of the registry as it stands with a machine and the agents that it has. */
export function offerOf(entry: RegistryEntry, roster: Roster, platform: string): RegistryAgent {
  const { id, name, version, description, license } = entry;
  const recipe = recipeOf(entry, platform);
  return {
    id,
    name,
    version,
    description: description.slice(0, 500),
    license,
    website: entry.website ?? entry.repository,
    command: recipe?.command ?? [],
    variables: recipe?.variables ?? {},
    archive: recipe?.download?.archive,
    ...standingOf(entry, recipe, roster),
  };
}

function standingOf(
  { id, version, distribution }: RegistryEntry,
  recipe: Recipe | undefined,
  roster: Roster,
): Pick<RegistryAgent, "state" | "agent"> {
  // Bosun installs these itself, in the version that it was tested with.
  const builtIn = catalog.find(
    (known) =>
      (known.id === id && (known.npm || id === demoId)) ||
      runs(["npx", distribution.npx?.package ?? ""], known),
  );
  if (builtIn) return { state: "built-in", agent: builtIn.id };

  const setup = roster.find(id);
  if (setup?.command && !setup.registry) return { state: "taken", agent: id };
  if (!recipe) return { state: "unsupported" };
  const downloadIsGone = setup?.registry?.folder && roster.locationOf(id)?.missing;
  if (!setup?.registry?.version || downloadIsGone) return { state: "new" };
  return { state: setup.registry.version === version ? "added" : "update", agent: id };
}

/** Refuses all but an entry that is new here, or differs from the version that is. */
export function requireAddable(
  { id, name, version, state, agent }: RegistryAgent,
  platform: string,
): void {
  const refusals: Partial<Record<RegistryAgent["state"], [string, string?]>> = {
    added: [`${name} ${version} is already added.`],
    "built-in": [`Bosun already knows ${name}.`, `Use \`bosun agents install ${agent}\`.`],
    taken: [`${id} runs a command that you gave.`, `First run \`bosun agents remove ${id}\`.`],
    unsupported: [`The registry has no build of ${name} for ${platform}.`],
  };
  const refusal = refusals[state];
  if (refusal) throw new BosunError("conflict", ...refusal);
}
