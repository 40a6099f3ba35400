import { join } from "node:path";
import { copyIndex, makeScratch, removeAll, writeText } from "#machine/worktree-files.ts";
import { zeroEnded } from "../git/checkout.ts";
import {
  type Linked,
  type Place,
  bosunIdentity,
  objectsOf,
  tryMerge,
  tryMerges,
} from "./repository.ts";

const mostFilesShown = 200;
const snapshotsPerScratch = 100;

/** A worktree's changes since its base, committed or not, as they were at one moment. */
export interface Work {
  checkout: Linked;
  head: string;
  files: Set<string>;
  deleted: string[];
  /** Those whose latest state is on the disk alone. */
  unstaged: string[];
  /** No tree can be written without these, as the index has them in conflict. */
  unmerged: string[];
}

/** Two works that share a file. */
interface Overlap {
  one: Work;
  other: Work;
  /** The files on the disk that a snapshot of each must hold for their merge. */
  needed: [string[], string[]];
  /** A clash with what one of them merely inherited from a newer base is not between these two. */
  bears(name: string): boolean;
}

interface Snapshot {
  place: Place;
  commit: string;
}

/** The files that would conflict, or why that is not known. The earlier of the two works comes first. */
type Findings = (one: Work, other: Work) => string[] | Error;

/** Merges snapshots of worktrees. Their objects and index lie in a scratch folder, not in the repository. */
export class Collisions {
  readonly #found = new WeakMap<Work, WeakMap<Work, string[]>>();
  #scratch: { folder: string; count: number; made: WeakMap<Work, Map<string, string>> } | undefined;

  /**
   * Pairs grow with the square of the works, and a process costs far more than a merge. So each
   * work gets one snapshot for all its pairs, and one process that merges it with the later ones.
   */
  async among(works: Work[]): Promise<Findings> {
    const overlaps = works.map((one, at) => this.#untried(one, works.slice(at + 1)));
    const whole = new Map<Work, Snapshot | undefined>();
    for (const [work, names] of neededIn(overlaps.flat()))
      whole.set(work, await this.#snapshot(work, [...names].sort()).catch(() => undefined));
    // A file that cannot be read must fail only the pairs that need it.
    const snapshotOf = async (work: Work, names: string[]): Promise<Snapshot> =>
      whole.get(work) ?? this.#snapshot(work, names);

    const failures = new Map(works.map((work) => [work, new Map<Work, Error>()]));
    const fail = ({ one, other }: Overlap, error: unknown): unknown =>
      failures.get(one)?.set(other, error as Error);
    for (const ofOne of overlaps) {
      const trials: (Overlap & { place: Place; commits: [string, string] })[] = [];
      for (const overlap of ofOne) {
        try {
          const { place, commit } = await snapshotOf(overlap.one, overlap.needed[0]);
          const theirs = await snapshotOf(overlap.other, overlap.needed[1]);
          trials.push({ ...overlap, place, commits: [commit, theirs.commit] });
        } catch (error) {
          fail(overlap, error);
        }
      }
      const [first] = trials;
      const pairs = trials.map(({ commits }) => commits);
      const merged = first && (await tryMerges(first.place, pairs).catch(() => undefined));
      for (const [index, trial] of trials.entries()) {
        try {
          const { place, commits } = trial;
          this.#keep(trial, merged?.[index] ?? (await tryMerge(place, ...commits)).conflicts);
        } catch (error) {
          fail(trial, error);
        }
      }
    }
    return (one, other) => failures.get(one)?.get(other) ?? this.#found.get(one)?.get(other) ?? [];
  }

  /** Drops the snapshots once most must be stale. Within a look, that would have them made again. */
  async tidy(worktrees: number): Promise<void> {
    if ((this.#scratch?.count ?? 0) > snapshotsPerScratch + 2 * worktrees) await this.close();
  }

  async close(): Promise<void> {
    const scratch = this.#scratch;
    this.#scratch = undefined;
    if (scratch) await removeAll([scratch.folder]);
  }

  /** Those of the pairs that are not known yet, and that take a merge to know. */
  #untried(one: Work, others: Work[]): Overlap[] {
    const known = this.#found.get(one) ?? new WeakMap<Work, string[]>();
    this.#found.set(one, known);
    return others
      .filter((other) => !known.has(other))
      .flatMap((other) => {
        const overlap = overlapOf(one, other);
        if (!overlap) known.set(other, []);
        return overlap ?? [];
      });
  }

  #keep({ one, other, bears }: Overlap, conflicts: string[]): void {
    // A file that meets a folder is reported with its commit after its name.
    const names = new Set(conflicts.map((name) => name.replace(/~[\da-f]{40,64}$/, "")));
    this.#found.get(one)?.set(other, [...names].filter(bears).slice(0, mostFilesShown));
  }

  /** A commit of the index and these files. No other file is read, however large or busy. */
  async #snapshot(work: Work, names: string[]): Promise<Snapshot> {
    const { checkout, head } = work;
    if (!this.#scratch) {
      const objects = await objectsOf(checkout.place);
      this.#scratch = { folder: await makeScratch(), count: 0, made: new WeakMap() };
      await writeText(join(this.#scratch.folder, "objects", "info", "alternates"), `${objects}\n`);
    }
    const { folder, made } = this.#scratch;
    const index = join(folder, "index");
    const own = { GIT_OBJECT_DIRECTORY: join(folder, "objects"), GIT_INDEX_FILE: index };
    const place = checkout.place.with({ ...bosunIdentity, ...own });
    const input = zeroEnded([...names, ...work.unmerged]);
    const commits = made.get(work) ?? new Map<string, string>();
    const known = commits.get(input);
    if (known) return { place, commit: known };

    this.#scratch.count++;
    await copyIndex(join(checkout.gitDir, "index"), index);
    const whole = ["-c", "core.splitIndex=false", "-c", "core.safecrlf=false"];
    const update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
    await place.text([...whole, ...update], { input });
    const tree = await place.text([...whole, "write-tree"]);
    const commit = await place.text([
      "commit-tree",
      "--no-gpg-sign",
      "-m",
      "Work",
      "-p",
      head,
      tree,
    ]);
    made.set(work, commits.set(input, commit));
    return { place, commit };
  }
}

/** Nothing if they share no file. */
function overlapOf(one: Work, other: Work): Overlap | undefined {
  const shared = new Set([
    ...touching(one.files, other.files),
    ...touching(other.files, one.files),
  ]);
  if (shared.size === 0) return undefined;
  // A shared file that is gone may have been renamed to any other.
  const bears = (work: Work): ((name: string) => boolean) =>
    work.deleted.some((name) => shared.has(name))
      ? (name) => work.files.has(name)
      : (name) => touching([name], shared).length > 0;
  const [bearsOnOne, bearsOnOther] = [bears(one), bears(other)];
  return {
    one,
    other,
    needed: [one.unstaged.filter(bearsOnOne), other.unstaged.filter(bearsOnOther)],
    bears: (name) => bearsOnOne(name) || bearsOnOther(name),
  };
}

/** For each work, the files that any of its pairs needs. */
function neededIn(overlaps: Overlap[]): Map<Work, Set<string>> {
  const all = new Map<Work, Set<string>>();
  const add = (work: Work, names: string[]): void => {
    const known = all.get(work) ?? new Set();
    for (const name of names) known.add(name);
    all.set(work, known);
  };
  for (const { one, other, needed } of overlaps) {
    add(one, needed[0]);
    add(other, needed[1]);
  }
  return all;
}

/** The names among `others` that these files have, or lie in as if they were folders. */
function touching(files: Iterable<string>, others: Set<string>): string[] {
  return [...files].flatMap((file) => {
    const names = file.split("/");
    return names
      .map((_, depth) => names.slice(0, depth + 1).join("/"))
      .filter((path) => others.has(path));
  });
}
