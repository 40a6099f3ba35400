import { resolve } from "node:path";
import { machineOf, pathOf, placeOf } from "#contracts/places.ts";
import { connect } from "./host/connect.ts";

export interface Whereabouts {
  machine?: string;
  cwd?: string;
}

/** A folder as it was typed. On another machine, the default is that machine's own folder. */
export async function placeFrom({ machine, cwd }: Whereabouts): Promise<string> {
  if (machine === undefined) return cwd && machineOf(cwd) ? cwd : resolve(cwd ?? ".");
  const { path } = await connect().call("machines.resolveFolder", { machine, path: cwd });
  return placeOf(machine, path);
}

/** For people: `box:/srv/app`, as scp writes it. */
export function shownPlace(place: string): string {
  return machineOf(place) ? place.slice(1) : place;
}

const folderFields = ["cwd", "path", "project", "repository", "root"];

/** For `--json`: a row with plain folders, and `machine` beside them if they are on another. */
export function withMachine<Row extends object>(row: Row): Row & { machine?: string } {
  const places = Object.entries(row).filter(
    ([key, value]) => folderFields.includes(key) && typeof value === "string" && machineOf(value),
  );
  const plain = Object.fromEntries(places.map(([key, value]) => [key, pathOf(value)]));
  return places[0] ? { ...row, ...plain, machine: machineOf(places[0][1]) } : row;
}
