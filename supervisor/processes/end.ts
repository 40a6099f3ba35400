import { endProcessTree } from "#machine/process-tree.ts";
import type { Home } from "#runtime/home.ts";
import { type Identity, isSurelyAlive } from "../identity.ts";
import type { ProcessName } from "../state.ts";
import { markerOf } from "./spawn.ts";

/** Ends whatever runs under that name for the folder, whether or not it got onto the record. */
export async function endProcess(home: Home, name: ProcessName, last?: Identity): Promise<void> {
  return endProcessTree(markerOf(home, name), (await isSurelyAlive(last)) ? last?.pid : undefined);
}
