import {
  chmodSync,
  closeSync,
  fchmodSync,
  mkdirSync,
  openSync,
  renameSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { type Content, Slices, contentOf } from "./contents.ts";
import { obstacleTo } from "./look.ts";
import type { Objects } from "./objects.ts";
import { statOf } from "./repository.ts";
import { type FileChange, type Version, isFolder, objectId, partsOf } from "./version.ts";

export interface Failure {
  path: string;
  reason: string;
}

interface Site {
  root: string;
  objects: Objects;
  /** Of the files that are read. Default: the limit of checkpoints. */
  largest?: number;
}

/** What a batch of changes needs before any of it is made. */
interface Supplies {
  /** The bytes to write, by their id. */
  blobs: Map<string, Buffer>;
  /** The paths whose present bytes are saved. */
  saved: Set<string>;
}

/** A batch is held in memory, both as it is and as it will be. */
const mostAtOnce = { files: 2000, bytes: 32 * 2 ** 20 };
const changedMeanwhile = "It changed while files were being replaced.";

/**
 * Makes each change whose path still holds its `before`. Each file is replaced in one step, so a
 * run that was killed can be repeated. Returns those that it could not make.
 */
export async function restore(
  root: string,
  objects: Objects,
  changes: FileChange[],
  largest?: number,
): Promise<Failure[]> {
  const site = { root, objects, largest };
  const failures = new Map<string, Failure>();
  const slices = new Slices();
  const attempt = async (change: FileChange, act: () => unknown): Promise<void> => {
    if (failures.has(change.path)) return;
    if (slices.isOver) await slices.next();
    try {
      await act();
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      const reason = code ? `It could not be written (${code}).` : message;
      failures.set(change.path, { path: change.path, reason });
    }
  };
  const sorted = changes.toSorted((first, second) => (first.path < second.path ? -1 : 1));
  const inBatches = async (
    test: (change: FileChange) => boolean,
    act: typeof place,
  ): Promise<void> => {
    const chosen = sorted.filter((change) => test(change) && !failures.has(change.path));
    for (const batch of await batchesOf(site, chosen)) {
      let supplies: Promise<Supplies> | undefined;
      for (const each of batch)
        await attempt(each, async () => act(site, each, await (supplies ??= supply(site, batch))));
    }
  };

  await inBatches(({ before, after }) => hasBytes(before) && !hasBytes(after), removeFile);
  for (const each of sorted.toReversed())
    if (isFolder(each.before) && !isFolder(each.after))
      await attempt(each, () => removeFolder(root, each));
  // Until its files are in it, a folder must be open to writing.
  const folders = sorted.filter(({ after }) => isFolder(after));
  for (const each of folders) await attempt(each, () => setFolder(root, each, 0o700));

  await inBatches(({ after }) => hasBytes(after), place);
  for (const each of folders.toReversed()) await attempt(each, () => setFolder(root, each, 0));
  return [...failures.values()];
}

function hasBytes(version: Version): boolean {
  return partsOf(version).blob !== undefined;
}

function locate(root: string, path: string): string {
  const obstacle = obstacleTo(root, path);
  if (obstacle) throw new Error(`${obstacle} is no longer a folder.`);
  return join(root, path);
}

function blobsAfter(changes: FileChange[]): string[] {
  return changes.flatMap(({ after }) => partsOf(after).blob ?? []);
}

async function batchesOf({ root, objects }: Site, changes: FileChange[]): Promise<FileChange[][]> {
  const ids = blobsAfter(changes);
  // Where Git fails, each file fails by itself, with the reason.
  const sizes = ids.length > 1 ? await objects.sizesOf(ids).catch(() => undefined) : undefined;
  const batches: FileChange[][] = [];
  let [batch, bytes]: [FileChange[], number] = [[], Infinity];
  for (const change of changes) {
    const present = statOf(join(root, change.path))?.size ?? 0;
    const size = present + (sizes?.get(partsOf(change.after).blob ?? "") ?? 0);
    if (batch.length >= mostAtOnce.files || bytes + size > mostAtOnce.bytes) {
      [batch, bytes] = [[], 0];
      batches.push(batch);
    }
    batch.push(change);
    bytes += size;
  }
  return batches;
}

/** Saves what is about to be replaced, and reads what replaces it. */
async function supply({ root, objects, largest }: Site, batch: FileChange[]): Promise<Supplies> {
  const going = new Map<string, Buffer>();
  const slices = new Slices();
  for (const { path, before } of batch) {
    if (slices.isOver) await slices.next();
    const found = !obstacleTo(root, path) && statOf(join(root, path));
    const content = found ? contentOf(join(root, path), found, largest) : undefined;
    if (content?.bytes && content.version === before) going.set(path, content.bytes);
  }
  await objects.putDurably([...going.values()]);
  return { blobs: await objects.read(blobsAfter(batch)), saved: new Set(going.keys()) };
}

/** False if the change is made already. Refuses to replace anything but what was saved. */
function isDue(
  { root, largest }: Site,
  { path, before, after }: FileChange,
  { saved }: Supplies,
): boolean {
  const location = locate(root, path);
  const found = statOf(location);
  const { version, bytes }: Content = found
    ? contentOf(location, found, largest)
    : { version: "absent" };
  if (version === after || (isFolder(after) && (!found || found.isDirectory()))) return false;

  const now = statOf(location);
  const isStill = now?.ctimeMs === found?.ctimeMs && now?.size === found?.size;
  const isExpected = version === (isFolder(before) ? "absent" : before);
  if (isStill && isExpected && (!bytes || saved.has(path))) return true;
  throw new Error(changedMeanwhile);
}

function removeFile(site: Site, change: FileChange, supplies: Supplies): void {
  const { root } = site;
  // An earlier run may have put a file back in place of the folder that held this one.
  if (obstacleTo(root, change.path)) return;
  if (isDue(site, change, supplies)) unlinkSync(join(root, change.path));
}

function removeFolder(root: string, { path }: FileChange): void {
  if (!obstacleTo(root, path) && statOf(join(root, path))?.isDirectory())
    rmdirSync(join(root, path));
}

function setFolder(root: string, { path, after }: FileChange, extra: number): void {
  const location = locate(root, path);
  const mode = partsOf(after).mode | extra;
  if (!statOf(location)) mkdirSync(location, { recursive: true });
  if (!statOf(location)?.isDirectory()) throw new Error(changedMeanwhile);
  chmodSync(location, mode);
}

function place(site: Site, change: FileChange, supplies: Supplies): void {
  const { kind, mode, blob = "" } = partsOf(change.after);
  const bytes = supplies.blobs.get(blob);
  if (!bytes) throw new Error("Its checkpoint is damaged.");
  const location = locate(site.root, change.path);
  // The name is always the same, so that a second run clears what a killed one left.
  const name = `.bosun-${objectId("blob", Buffer.from(change.path)).slice(0, 16)}`;
  const draft = join(dirname(location), name);

  mkdirSync(dirname(location), { recursive: true });
  clear(draft);
  try {
    if (kind === "link") symlinkSync(bytes, draft);
    else writeNew(draft, bytes, mode);
    if (isDue(site, change, supplies)) renameSync(draft, location);
  } finally {
    clear(draft);
  }
}

function clear(draft: string): void {
  if (statOf(draft)) unlinkSync(draft);
}

function writeNew(location: string, bytes: Buffer, mode: number): void {
  const file = openSync(location, "wx", 0o600);
  try {
    writeFileSync(file, bytes);
    fchmodSync(file, mode);
  } finally {
    closeSync(file);
  }
}
