import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs/promises";
import { dirname, join } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import { holds } from "../contain.ts";
import { describeFiles } from "./inspect.ts";
import { each, entryAt, obstaclesIn } from "./places.ts";

// Exact copies of files that are about to be overwritten. They are kept outside Git, which would
// convert line ends, run filters, forget modes and in time prune them. Those of one occasion lie
// end to end in one pack, so the disk is waited for once.

/** Null where there is neither a file nor a link. */
export type FileState = { hash: string; mode: number; size: number } | { link: string } | null;

export interface PathState {
  path: string;
  state: FileState;
  /** Where its copy begins in the pack. */
  offset?: number;
}

const chunkSize = 2 ** 20;

async function* chunksOf(file: fs.FileHandle, start: number, size: number): AsyncIterable<Buffer> {
  for (let done = 0; done < size;) {
    const buffer = Buffer.allocUnsafe(Math.min(chunkSize, size - done));
    const { bytesRead } = await file.read(buffer, 0, buffer.length, start + done);
    if (bytesRead === 0) return;
    done += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

async function writeAt(file: fs.FileHandle, chunk: Buffer, start: number): Promise<void> {
  for (let done = 0; done < chunk.length;)
    done += (await file.write(chunk, done, chunk.length - done, start + done)).bytesWritten;
}

function readStates(root: string, paths: string[], pack?: fs.FileHandle): Promise<PathState[]> {
  const obstacleTo = obstaclesIn(root);
  let packed = 0;
  return each(paths, async (path): Promise<PathState> => {
    const place = join(root, path);
    const found = (await obstacleTo(path)) ? undefined : await entryAt(place);
    if (found?.isSymbolicLink()) return { path, state: { link: await fs.readlink(place) } };
    if (!found?.isFile()) return { path, state: null };
    const offset = packed;
    packed += found.size;
    const hash = createHash("sha256");
    const file = await fs.open(place);
    let size = 0;
    try {
      for await (const chunk of chunksOf(file, 0, found.size)) {
        hash.update(chunk);
        if (pack) await writeAt(pack, chunk, offset + size);
        size += chunk.length;
      }
    } finally {
      await file.close();
    }
    const state = { hash: hash.digest("hex"), mode: found.mode & 0o7777, size };
    return pack ? { path, state, offset } : { path, state };
  });
}

export function statesOf(root: string, paths: string[]): Promise<PathState[]> {
  return readStates(root, paths);
}

/** As `statesOf`, with copies in a new pack. Refuses if a file is written to meanwhile. */
export async function keepFiles(
  root: string,
  paths: string[],
  packPath: string,
): Promise<PathState[]> {
  const asked = paths.map((path) => ({ path, count: false }));
  const before = await describeFiles(root, asked);
  await fs.mkdir(dirname(packPath), { recursive: true });
  const pack = await fs.open(packPath, "wx", 0o600);
  try {
    const states = await readStates(root, paths, pack);
    await pack.sync();
    const after = await describeFiles(root, asked);
    const written = paths.find((_, index) => before[index]?.stamp !== after[index]?.stamp);
    if (written) {
      const hint = "Try again when that has ended.";
      throw new BosunError("conflict", `${written} is being written to.`, hint);
    }
    await pack.close();
    return states;
  } catch (error) {
    await pack.close();
    await dropKept(packPath);
    throw error;
  }
}

/** Removes files, and the folders that this leaves empty, except those that hold `spared`. */
export async function removeFiles(root: string, paths: string[], spared = root): Promise<void> {
  const obstacleTo = obstaclesIn(root);
  const folders = new Set<string>();
  await each(paths, async (name) => {
    if (await obstacleTo(name)) return;
    const path = join(root, name);
    await fs.rm(path, { force: true });
    let folder = dirname(path);
    for (; !folders.has(folder) && !holds(folder, spared); folder = dirname(folder))
      folders.add(folder);
  });
  // The deepest come first. One that still holds something stays.
  for (const folder of [...folders].sort().reverse()) await fs.rmdir(folder).catch(() => {});
}

async function restoreFile(
  path: string,
  state: NonNullable<FileState>,
  pack: fs.FileHandle,
  offset = 0,
): Promise<void> {
  const draft = join(dirname(path), `.bosun-${randomUUID()}`);
  await fs.mkdir(dirname(path), { recursive: true }).catch(() => Promise.reject(blocked(path)));
  try {
    if ("link" in state) await fs.symlink(state.link, draft);
    else {
      // The pack is dropped next, so this must reach the disk first.
      await fs.writeFile(draft, chunksOf(pack, offset, state.size), { mode: 0o600, flush: true });
      await fs.chmod(draft, state.mode);
    }
    await fs.rename(draft, path).catch(() => Promise.reject(blocked(path)));
  } catch (error) {
    await fs.rm(draft, { force: true });
    throw error;
  }
}

/** Makes each path as it was when `keepFiles` put it in the pack. */
export async function restoreFiles(
  root: string,
  states: PathState[],
  packPath: string,
): Promise<void> {
  const pack = await fs.open(packPath);
  try {
    const absent = states.filter(({ state }) => !state).map(({ path }) => path);
    await removeFiles(root, absent);
    const obstacleTo = obstaclesIn(root);
    await each(states, async ({ path, state, offset }) => {
      if (!state) return;
      if (await obstacleTo(path)) throw blocked(join(root, path));
      await restoreFile(join(root, path), state, pack, offset);
    });
  } finally {
    await pack.close();
  }
}

function blocked(path: string): BosunError {
  const hint = "Move that away, and try again.";
  return new BosunError("conflict", `A folder, file or link is in the way of ${path}.`, hint);
}

export function dropKept(packPath: string): Promise<void> {
  return fs.rm(packPath, { force: true });
}
