import { createHash } from "node:crypto";
import { once } from "node:events";
import { type Stats, existsSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Omission } from "#contracts/checkpoints.ts";
import { BosunError, messageOf } from "#contracts/errors.ts";
import { freeBytes } from "#runtime/disk.ts";
import type { Home } from "#runtime/home.ts";
import { holds } from "../contain.ts";
import type { Git } from "../git.ts";
import { BlobBatch, Slices, checkpointLimits, contentOf, roomWithin } from "./contents.ts";
import { type Difference, differencesOf } from "./differences.ts";
import { copyUnread, leaveToRepositories, recover } from "./first-copy.ts";
import { Listings } from "./listings.ts";
import { type Sight, look } from "./look.ts";
import { Lookout } from "./lookout.ts";
import { Objects } from "./objects.ts";
import { statOf } from "./repository.ts";
import { type Failure, restore } from "./restore.ts";
import { Scan, type Touched } from "./scan.ts";
import { writeTree } from "./trees.ts";
import { type FileChange, type Version, isUnknown, partsOf, within } from "./version.ts";

/** How much a first checkpoint copies before the prompt may go. */
const atFirst = { files: 2000, bytes: 64 * 2 ** 20, milliseconds: 2000 };
/** The rest waits until the agent has had the processor to start. */
const copyAfterMilliseconds = 500;
/** Fewer entries than this are scanned in about 20 ms, so need no lookout. */
const largeFolder = 5000;
const unmentioned = new Set<Omission | undefined>(["ignored", "special", "late"]);

export interface Capture {
  /** To be given to the next capture, once the changes are recorded. */
  number: number;
  changes: FileChange[];
  /** The files that the last capture held under no name, with the latest that each can have been made. */
  arrivals: Map<string, number>;
  /** It went by the lookout, which misses a write through a memory map or another hard link. */
  isQuick: boolean;
  /** After a quick capture, the files changed in place, with the latest that each can have been. */
  edits: Map<string, number>;
  leftOut: { path: string; reason: Omission }[];
}

/** The checkpoints of one folder, kept apart from it. Make one call at a time. */
export class FolderStore {
  readonly objects: Objects;
  #listings: Listings | undefined;
  #ruleStamps = new Map<string, string>();
  #lookout: Lookout | undefined;
  #wasQuick = false;
  #capturing: Promise<unknown> = Promise.resolve();
  #copying: { done: Promise<void>; stop: AbortController } | undefined;

  constructor(
    private readonly git: Git,
    private readonly home: Pick<Home, "root" | "private">,
    readonly root: string,
  ) {
    const name = createHash("sha256").update(root).digest("hex").slice(0, 24);
    this.objects = new Objects(git, join(home.private, "checkpoints", name));
  }

  /** The last capture is in memory, so the next one is quick. */
  get isReady(): boolean {
    return Boolean(this.#listings?.folders.size);
  }

  /** Stores what has changed since a capture, and says what that is. The first one only stores. */
  capture(since: number, { hurry = false } = {}): Promise<Capture> {
    const capturing = this.#capture(since, hurry);
    this.#capturing = capturing.catch(() => this.#dropLookout());
    return capturing;
  }

  look(paths: string[]): Promise<Map<string, Sight>> {
    this.#check();
    return look(this.root, paths);
  }

  /** Returns the changes that it could not make. */
  async restore(changes: FileChange[]): Promise<Failure[]> {
    try {
      this.#check();
    } catch (error) {
      return changes.map(({ path }) => ({ path, reason: messageOf(error) }));
    }
    return restore(this.root, this.objects, changes);
  }

  async read(blobs: string[]): Promise<Map<string, Buffer>> {
    return this.objects.read(blobs);
  }

  async write(bytes: Buffer): Promise<string> {
    return this.objects.put("blob", bytes);
  }

  /** The changes as two Git trees in the repository at `cwd`. */
  async treesOf(changes: FileChange[]): Promise<{ cwd: string; from: string; to: string }> {
    const treeOf = (side: "before" | "after"): string =>
      writeTree(
        this.objects,
        changes.map((change) => [change.path, change[side]]),
      );
    return { cwd: this.objects.path, from: treeOf("before"), to: treeOf("after") };
  }

  /** Deletes all bytes but those of these versions and of the last capture. */
  async keepOnly(versions: Version[], since: number): Promise<void> {
    await this.#stopCopying();
    const { folders } = await this.#load(since);
    const last = [...folders.values()].flatMap(({ entries }) =>
      entries.map((each) => each.version),
    );
    await this.objects.keepOnly(
      new Set([...versions, ...last].flatMap((version) => partsOf(version).blob ?? [])),
    );
    await this.#listings?.rewrite();
  }

  async erase(): Promise<void> {
    await this.#stopCopying();
    this.#listings = undefined;
    this.#dropLookout();
    await rm(this.objects.path, { recursive: true, force: true });
  }

  /** Frees the memory, once nothing is left to copy. The next capture reads it from disk. */
  async rest(): Promise<void> {
    await this.#copying?.done;
    this.#listings = undefined;
    this.#dropLookout();
  }

  async #capture(since: number, hurry: boolean): Promise<Capture> {
    const { git, root, objects } = this;
    const found = this.#check();
    const listings = await this.#load(since);
    if (listings.isWasteful) await listings.rewrite();
    const known = listings.folders;
    const isFirst = known.size === 0;

    const data = realpathSync.native(this.home.root);
    const ruleStamps = this.#ruleStamps;
    const lookout = (this.#lookout ??= Lookout.over(root, found));
    const isQuick = (await lookout?.begin()) === true && hurry;
    const scan = new Scan({
      git,
      root,
      bare: objects.path,
      data,
      known,
      ruleStamps,
      lookout,
      isQuick,
    });
    const { omission } = partsOf(await scan.run(found));
    if (omission)
      throw new BosunError("failed", `${root} ${refusals[omission] ?? "cannot be read"}.`);
    await this.#read(scan.touched, isFirst);

    const differences = differencesOf(known, scan.updates);
    await recover(git, root, objects, differences);
    const changes = differences
      .filter(({ before, after }) => before !== after)
      .map(({ path, before, after }) => ({ path, before, after }));
    listings.update(scan.updates, changes.length > 0 ? since + 1 : since);
    lookout?.keepOnly(listings.folders);
    if (!isQuick) this.#ruleStamps = scan.ruleStamps;
    if (!isQuick && scan.entries < largeFolder) this.#dropLookout();

    const arrivals = arrivalsOf(isFirst ? [] : scan.touched, differences);
    const edits = editsOf(this.#wasQuick ? scan.touched : []);
    this.#wasQuick = isQuick;
    const leftOut = this.#survey(listings);
    return { number: listings.capture, changes, arrivals, isQuick, edits, leftOut };
  }

  #dropLookout(): void {
    this.#lookout?.close();
    this.#lookout = undefined;
  }

  #check(): Stats {
    const found = statOf(this.root);
    if (!found?.isDirectory() || realpathSync.native(this.root) !== this.root)
      throw new BosunError("not_found", `The folder ${this.root} is no longer there.`);
    const home = homedir();
    // It holds keys, and the agents' own records, which a rewind would corrupt.
    if (existsSync(home) && holds(this.root, realpathSync.native(home))) {
      const message = `${this.root} holds your home folder, which Bosun never copies.`;
      throw new BosunError("forbidden", message, "Work in a project's own folder.");
    }
    if (holds(realpathSync.native(this.home.private), this.root))
      throw new BosunError("forbidden", `${this.root} is Bosun's private data.`);
    return found;
  }

  async #load(since: number): Promise<Listings> {
    const isThere = existsSync(join(this.objects.path, "HEAD"));
    if (isThere && this.#listings?.capture === since) return this.#listings;
    await this.#stopCopying();
    this.objects.create();
    this.#ruleStamps = new Map();
    this.#dropLookout();
    return (this.#listings = await Listings.load(join(this.objects.path, "listings"), since));
  }

  async #read(touched: Touched[], isFirst: boolean): Promise<void> {
    const room = roomWithin(freeBytes(this.objects.path));
    let bytes = 0;
    const fitting = touched.filter(({ entry, found: { size } }) => {
      if (size > checkpointLimits.fileBytes) return true;
      const fits = bytes + size <= Math.min(checkpointLimits.bytes, room);
      if (fits) bytes += size;
      else if (room > checkpointLimits.bytes) entry.version = "unknown many";
      // With no stamp it is tried again, when there may be room.
      else Object.assign(entry, { version: "unknown room", at: 0 });
      return fits;
    });
    const isMuch = isFirst && (fitting.length > atFirst.files || bytes > atFirst.bytes);
    const files = isMuch ? await leaveToRepositories(this.root, fitting) : fitting;
    const deadline = isMuch ? Date.now() + atFirst.milliseconds : Infinity;

    const [batch, slices] = [new BlobBatch(this.objects), new Slices()];
    for (const { path, entry, found } of files) {
      if (slices.isOver) await slices.next();
      if (entry.at !== 0 && found.size <= checkpointLimits.fileBytes && Date.now() > deadline) {
        entry.unread = found.size;
        continue;
      }
      const content = contentOf(join(this.root, path), found);
      entry.version = content.version;
      if (content.version === "unknown unreadable") entry.at = 0;
      if (content.bytes) batch.add(content.bytes);
      if (batch.isFull) await batch.store();
    }
    await batch.store();
  }

  /** Lists what is left out, and sets about copying what is still owed. */
  #survey(listings: Listings): Capture["leftOut"] {
    const leftOut: Capture["leftOut"] = [];
    let owes = false;
    for (const [folder, { entries }] of listings.folders) {
      for (const { name, version, unread } of entries) {
        owes ||= unread !== undefined;
        const reason = isUnknown(version) ? partsOf(version).omission : undefined;
        if (reason && !unmentioned.has(reason))
          leftOut.push({ path: within(folder, name), reason });
      }
    }
    if (owes && !this.#copying) this.#startCopying(listings);
    return leftOut;
  }

  #startCopying(listings: Listings): void {
    const stop = new AbortController();
    const stopped = once(stop.signal, "abort");
    const goOn = (): Promise<boolean> =>
      Promise.race([this.#capturing, stopped]).then(() => !stop.signal.aborted);
    const done = sleep(copyAfterMilliseconds, undefined, { signal: stop.signal })
      .then(() => copyUnread(this.root, listings, this.objects, goOn))
      // What is still owed is tried again after the next capture.
      .catch(() => {})
      .finally(() => (this.#copying = undefined));
    this.#copying = { done, stop };
  }

  async #stopCopying(): Promise<void> {
    this.#copying?.stop.abort();
    await this.#copying?.done;
  }
}

function arrivalsOf(touched: Touched[], differences: Difference[]): Capture["arrivals"] {
  const held = new Set(differences.flatMap(({ before, ino }) => (isUnknown(before) ? [] : ino)));
  return new Map(
    touched.flatMap(({ path, entry, bornBy }) =>
      bornBy === undefined || held.has(entry.ino) ? [] : [[path, bornBy]],
    ),
  );
}

function editsOf(touched: Touched[]): Capture["edits"] {
  return new Map(touched.flatMap(({ path, editedBy }) => (editedBy ? [[path, editedBy]] : [])));
}

const refusals: Partial<Record<Omission, string>> = {
  ignored: "is a bare repository",
  private: "is Bosun's own data folder",
  many: `has over ${checkpointLimits.entries} entries`,
};
