import { type FSWatcher, type Stats, statfsSync } from "node:fs";
import { setImmediate as nextPoll } from "node:timers/promises";
import { watchEntries } from "../watch-tree.ts";
import { parentsOf } from "./version.ts";

/** ext, XFS, Btrfs, F2FS, ZFS, tmpfs and overlay, from statfs(2). Other computers can change the rest. */
const localDisks = new Set([
  0xef53, 0x58465342, 0x9123683e, 0xf2f52010, 0x2fc12fc1, 0x01021994, 0x794c7630,
]);
/** The user's other programs draw on the same limit. */
const mostFolders = 20_000;
/** Linux drops events when 16,384 wait, and Node does not say so. */
const mostEvents = 8000;

/** Knows in which folders nothing was seen to happen since the last scan. */
export class Lookout {
  readonly #watches = new Map<string, { watcher: FSWatcher; ino: number }>();
  /** Where something happened, and all above: before this scan, and since it began. */
  #stirred = new Set<string>();
  #stirring = new Set<string>();
  #events = 0;
  #isOpen = true;

  private constructor(private readonly device: number) {}

  /** Only Linux queues an event before the change's own system call returns. */
  static over(root: string, found: Stats): Lookout | undefined {
    const isLocal = process.platform === "linux" && localDisks.has(statfsSync(root).type);
    return isLocal ? new Lookout(found.dev) : undefined;
  }

  /** Call it before each scan. False if something may have gone unseen. */
  async begin(): Promise<boolean> {
    // The first may end a poll that began before the change.
    await nextPoll();
    await nextPoll();
    if (this.#events > mostEvents) this.#unwatch([...this.#watches.keys()]);
    [this.#stirred, this.#stirring, this.#events] = [this.#stirring, new Set(), 0];
    return this.#watches.size > 0;
  }

  /** Whether a folder and all below it were left alone. */
  isStill(path: string, found: Stats): boolean {
    return !this.#stirred.has(path) && this.#watches.get(path)?.ino === found.ino;
  }

  /** Call it before looking at a folder. True if the watch is new, and so younger than `found`. */
  cover(path: string, location: string, found: Stats): boolean {
    // A stirred folder may be a new one that was given the old one's number.
    if (!this.#isOpen || this.isStill(path, found)) return false;
    const last = this.#watches.get(path);
    const watcher = found.dev === this.device ? this.#watch(path, location) : undefined;
    last?.watcher.close();
    if (watcher) this.#watches.set(path, { watcher, ino: found.ino });
    else this.#watches.delete(path);
    if (!watcher) this.#stir(path);
    if (this.#watches.size > mostFolders) this.close();
    return true;
  }

  keepOnly(folders: ReadonlyMap<string, unknown>): void {
    this.#unwatch([...this.#watches.keys()].filter((path) => !folders.has(path)));
  }

  /** From now on it vouches for nothing. */
  close(): void {
    this.#isOpen = false;
    this.#unwatch([...this.#watches.keys()]);
  }

  #watch(path: string, location: string): FSWatcher | undefined {
    try {
      return watchEntries(location, () => {
        this.#events++;
        this.#stir(path);
      });
    } catch {
      // The system has no watches left, so all are given back.
      return void this.close();
    }
  }

  #stir(path: string): void {
    if (this.#stirring.has(path)) return;
    for (const folder of [path, ...parentsOf(path), ""]) this.#stirring.add(folder);
  }

  #unwatch(paths: string[]): void {
    for (const path of paths) {
      this.#watches.get(path)?.watcher.close();
      this.#watches.delete(path);
    }
  }
}
