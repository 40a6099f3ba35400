import { machineOf, pathOf } from "#contracts/places.ts";

/** The last part of a POSIX or Windows path. */
export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** A folder's own name, and its machine unless that is the host. */
export function placeName(place: string): string {
  return withMachine(baseName(pathOf(place)), place);
}

/** A folder's whole path, and its machine unless that is the host. */
export function placePath(place: string): string {
  return withMachine(pathOf(place), place);
}

function withMachine(text: string, place: string): string {
  const machine = machineOf(place);
  return machine === undefined ? text : `${text} · ${machine}`;
}

/** A path as seen from a folder. One that leads elsewhere stays whole, so that it stands out. */
export function relativeTo(place: string, named: string): string {
  const [folder, path] = [pathOf(place), pathOf(named)];
  const inside = path.startsWith(`${folder}/`) || path.startsWith(`${folder}\\`);
  return inside ? path.slice(folder.length + 1) : path;
}
