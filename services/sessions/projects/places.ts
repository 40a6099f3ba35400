import { type PlatformPath, posix, win32 } from "node:path";
import { machineOf, pathOf, placeOf } from "#contracts/places.ts";
import type { Machines } from "#machine/machines.ts";
import { findFolder } from "#machine/sessions/folders.ts";
import type { Service } from "#runtime/service.ts";

/** Gives the real place of a folder that a user named. */
export type RealPlace = (place: string) => Promise<string>;

export function placeFinder(service: Service, machines: Machines): RealPlace {
  return async (place) =>
    placeOf(
      machineOf(place),
      await machines.of(place).run(findFolder, await writtenThere(service, place)),
    );
}

/** Refuses a path of the wrong kind for its machine, and maps one that is mounted from the host. */
export async function writtenThere(service: Service, place: string): Promise<string> {
  const machine = machineOf(place);
  const path = pathOf(place);
  // The machine itself knows its home best.
  if (machine === undefined || path.startsWith("~")) return path;
  return (await service.call("machines.resolveFolder", { machine, path })).path;
}

/** How paths are written at a real place, which need not be as the host writes them. */
export function pathsAt(place: string): PlatformPath {
  return pathOf(place).startsWith("/") ? posix : win32;
}

/** Whether a real place is another or lies in it. */
export function holdsPlace(folder: string, place: string): boolean {
  const paths = pathsAt(folder);
  const way = paths.relative(pathOf(folder), pathOf(place));
  const isInside = way.split(paths.sep)[0] !== ".." && !paths.isAbsolute(way);
  return isInside && machineOf(folder) === machineOf(place);
}
