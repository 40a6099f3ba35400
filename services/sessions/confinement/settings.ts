import type { ConfinementSettings } from "#contracts/confinement.ts";
import { machineOf, pathOf } from "#contracts/places.ts";
import type { Program } from "#machine/keeper/protocol.ts";
import type { AgentNeeds } from "#machine/sessions/sandboxes.ts";
import { Settings } from "#runtime/store/settings.ts";
import type { Store } from "#runtime/store/store.ts";
import { entryOf, newSetup } from "../agents/setup.ts";

function stored(store: Store): Settings<{ confinement: ConfinementSettings }> {
  return new Settings(store, {
    confinement: { folders: {}, sockets: false } as ConfinementSettings,
  });
}

export function readSettings(store: Store): ConfinementSettings {
  return stored(store).values.confinement;
}

export function writeSettings(store: Store, confinement: ConfinementSettings): ConfinementSettings {
  return stored(store).change({ confinement }).confinement;
}

export function addedFolders({ folders }: ConfinementSettings, agent: string): string[] {
  return new Map(Object.entries(folders)).get(agent) ?? [];
}

/** What an agent needs to be confined on a machine. */
export function needsOf(
  store: Store,
  agent: string,
  program: Program,
  machine: string | undefined,
): AgentNeeds {
  const chosen = readSettings(store);
  // Not by the name that it gave itself, which would let it choose its own folders.
  const entry = entryOf({ ...newSetup(agent), command: [program.command, ...program.args] });
  return {
    kind: entry?.id ?? "",
    added: addedFolders(chosen, agent)
      .filter((place) => machineOf(place) === machine)
      .map(pathOf),
    sockets: chosen.sockets,
  };
}
