import { join } from "node:path";
import { type Capture, FolderStore } from "#machine/checkpoints/folder-store.ts";
import type { FileChange } from "#machine/checkpoints/version.ts";
import { holds } from "#machine/contain.ts";
import type { Git } from "#machine/git.ts";
import type { Service } from "#runtime/service.ts";
import { type Step, stepsByPath, unobserved } from "./authorship.ts";
import { Journal } from "./journal.ts";
import { type Mark, Marks } from "./marks.ts";

const restMilliseconds = 30 * 60_000;

export type Surroundings = Pick<Service, "store" | "home" | "log">;

/** Names the actors of a change, by its absolute path, where it is not those of the running turns. */
type Claim = (location: string, change: FileChange) => string[] | undefined;

function overlap(first: string, second: string): boolean {
  return holds(first, second) || holds(second, first);
}

/** Writes each folder's journal. It captures whenever the set of those at work there changes. */
export class Recorder {
  readonly marks: Marks;
  readonly journal: Journal;
  readonly #stores = new Map<string, { store: FolderStore; resting: NodeJS.Timeout }>();
  readonly #queue = new Set<{ folder: string; done: Promise<unknown> }>();
  /** Where the user is writing through Bosun. */
  readonly #userWrites = new Set<{ folder: string }>();

  constructor(
    private readonly around: Surroundings,
    private readonly git: Git,
  ) {
    this.marks = new Marks(around.store);
    this.journal = new Journal(around.store);
  }

  storeOf(folder: string): FolderStore {
    const known = this.#stores.get(folder);
    known?.resting.refresh();
    if (known) return known.store;
    const store = new FolderStore(this.git, this.around.home, folder);
    const rest = (): unknown => this.dropUnused([folder]).then(() => store.rest());
    const resting = setTimeout(rest, restMilliseconds).unref();
    this.#stores.set(folder, { store, resting });
    return store;
  }

  /** Does the slow part of a folder's next checkpoint now: the first scan, or reading the last. */
  prepare(folder: string): Promise<void> {
    return this.inTurn(folder, async () => {
      // Only the sessions service knows whether an open turn still runs.
      if (this.storeOf(folder).isReady || this.turnsAround(folder).length > 0) return;
      // Recorded first, so that what a failed capture leaves is dropped too.
      this.journal.record(folder, this.journal.captureOf(folder), []);
      await this.#capture(folder);
    });
  }

  /** Deletes what was prepared for sessions that never came. */
  async dropUnused(folders = this.journal.folders()): Promise<void> {
    const used = this.marks.folders();
    for (const folder of folders.filter((each) => !used.has(each))) {
      await this.inTurn(folder, async () => {
        if (!this.marks.folders().has(folder)) await this.forget(folder);
      }).catch((error: unknown) =>
        this.around.log.warn({ err: error, folder }, "Unused checkpoints were not deleted"),
      );
    }
  }

  /** Deletes a folder's journal and store. */
  async forget(folder: string): Promise<void> {
    await this.storeOf(folder).erase();
    this.journal.forget(folder);
    clearTimeout(this.#stores.get(folder)?.resting);
    this.#stores.delete(folder);
  }

  /** Runs work after all earlier work in the folder, in those inside it and in those around it. */
  inTurn<T>(folder: string, work: () => Promise<T>): Promise<T> {
    const known = [...this.#stores.keys(), ...this.journal.folders()];
    const outermost = known.reduce((top, each) => (holds(each, top) ? each : top), folder);
    const earlier = [...this.#queue].filter((each) => overlap(each.folder, outermost));
    const result = Promise.all(earlier.map(({ done }) => done)).then(work);
    const leave = (): boolean => this.#queue.delete(place);
    const place = { folder: outermost, done: result.then(leave, leave) };
    this.#queue.add(place);
    return result;
  }

  /** The turns under way that can change files in a folder. */
  turnsAround(folder: string): Mark[] {
    return this.marks.open().filter((mark) => mark.kind === "turn" && overlap(mark.folder, folder));
  }

  /** Captures a folder, and those that overlap it and have a turn under way. */
  async cut(folder: string, claim?: Claim): Promise<Capture> {
    await this.#cutTurns(folder, claim, folder);
    return this.#capture(folder, claim);
  }

  /** A `cut` that someone waits for. If it passes over folders, a thorough one follows at once. */
  async cutInHaste(folder: string): Promise<Capture> {
    await this.#cutTurns(folder, undefined, folder);
    const capture = await this.#capture(folder, undefined, { hurry: true });
    if (capture.isQuick)
      this.inTurn(folder, () => this.#capture(folder)).catch(this.#warnUncaptured(folder));
    return capture;
  }

  /** Ends turns whose end was not seen in time. Since then, anyone may have changed their files. */
  async abandon(turns: Mark[]): Promise<void> {
    for (const turn of turns) {
      const isInside = (location: string): boolean => holds(turn.folder, location);
      const actors = [...this.turnsAround(turn.folder).map(({ id }) => id), unobserved];
      const claim: Claim = (location) => (isInside(location) ? actors : undefined);
      await this.#cutTurns(turn.folder, claim);
      this.marks.put({ ...turn, open: false });
    }
  }

  async byUser<T>(folder: string, write: () => Promise<T>): Promise<T> {
    if (this.turnsAround(folder).length === 0) return write();
    const writing = { folder };
    await this.inTurn(folder, async () => {
      await this.#cutTurns(folder);
      this.#userWrites.add(writing);
    });
    try {
      return await write();
    } finally {
      await this.inTurn(folder, async () => {
        await this.#cutTurns(folder);
        this.#userWrites.delete(writing);
      });
    }
  }

  /** All that has changed since a checkpoint, with its authors. */
  historySince(mark: Mark, only?: (actors: string[]) => boolean): Map<string, Step[]> {
    const entries = this.journal.since(mark.folder, mark.since);
    const wanted = only ? entries.filter(({ actors }) => only(actors)) : entries;
    return stepsByPath(wanted, mark, (id) => this.marks.get(id));
  }

  async #cutTurns(folder: string, claim?: Claim, except?: string): Promise<void> {
    for (const each of new Set(this.turnsAround(folder).map((turn) => turn.folder))) {
      if (each === except) continue;
      await this.#capture(each, claim).catch(this.#warnUncaptured(each));
    }
  }

  /** The session that works there hears of it from its own next checkpoint. */
  #warnUncaptured(folder: string): (error: unknown) => void {
    return (error) => this.around.log.warn({ err: error, folder }, "A folder was not captured");
  }

  async #capture(folder: string, claim?: Claim, pace?: { hurry: true }): Promise<Capture> {
    const capture = await this.storeOf(folder).capture(this.journal.captureOf(folder), pace);
    const turns = this.turnsAround(folder);
    const writes = [...this.#userWrites];
    const entries = capture.changes.map((change) => {
      const location = join(folder, change.path);
      const covers = (area: { folder: string }): boolean =>
        area.folder === folder || holds(area.folder, location);
      // A quick capture may have missed an edit from before the turn.
      const editedBy = capture.edits.get(change.path) ?? Infinity;
      const running = writes.some(covers)
        ? []
        : turns.filter((turn) => covers(turn) && turn.at <= editedBy);
      // What is older than the turn was moved here from out of sight, and may be the only copy.
      const bornBy = capture.arrivals.get(change.path) ?? Infinity;
      const doubt = running.some(({ at }) => bornBy < at) ? [unobserved] : [];
      const actors = [...running.map(({ id }) => id), ...doubt];
      return { ...change, actors: claim?.(location, change) ?? actors };
    });
    this.journal.record(folder, capture.number, entries);
    return capture;
  }
}
