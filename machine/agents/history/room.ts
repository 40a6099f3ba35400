import { mkdir, readdir, realpath, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Home } from "#runtime/home.ts";
import { newId } from "#runtime/ids.ts";
import { endRun } from "../../run.ts";

/** A scratch folder in which an agent reads copies of its history. */
export interface Room {
  /** Also marks the processes that run in it. */
  id: string;
  folder: string;
  /** Empty, so that no project's settings apply. */
  cwd: string;
}

function roomsOf(home: Home): string {
  return join(home.private, "imports");
}

export async function openRoom(home: Home): Promise<Room> {
  const id = newId();
  await mkdir(join(roomsOf(home), id, "work"), { recursive: true });
  const folder = await realpath(join(roomsOf(home), id));
  return { id, folder, cwd: join(folder, "work") };
}

export async function furnish({ folder }: Room, files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
}

export function removeRoom({ folder }: Pick<Room, "folder">): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Clears what a crash left. Call it before any room is opened. */
export async function clearRooms(home: Home): Promise<void> {
  for (const id of await readdir(roomsOf(home)).catch(() => [])) {
    await endRun(id);
    await removeRoom({ folder: join(roomsOf(home), id) });
  }
}
