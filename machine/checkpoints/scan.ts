import { type Stats, lstatSync, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import type { Git } from "../git.ts";
import { type Facts, Slices, checkpointLimits, factsOf } from "./contents.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import {
  type Entry,
  type Listing,
  type Updates,
  isUnchanged,
  stampOf,
  tickOf,
} from "./listings.ts";
import type { Lookout } from "./lookout.ts";
import { type Repository, isGitFolder, isHistory, repositoryOf, statOf } from "./repository.ts";
import { type Version, folderVersion, isFolder, within } from "./version.ts";

export interface Ground {
  git: Git;
  root: string;
  /** The Git folder that holds the checkpoints. */
  bare: string;
  /** Bosun's data folder, which is never looked into. */
  data: string;
  known: ReadonlyMap<string, Listing>;
  /** The stamp of each folder's ignore rules, as of the last scan. */
  ruleStamps: ReadonlyMap<string, string>;
  lookout?: Lookout;
  /** Passes over the folders that the lookout vouches for, and over changes to Git's index. */
  isQuick: boolean;
}

/** A file or link that may have changed. Its entry gets its version once it is read. */
export interface Touched {
  path: string;
  entry: Entry;
  found: Facts;
  repository?: Repository;
  /** The latest that it can have been made, if it is new at this path and has no other name. */
  bornBy?: number;
  /** The latest that it can have been changed, if it is the file that was here before. */
  editedBy?: number;
}

interface Scope {
  rules?: IgnoreRules;
  repository?: Repository;
  /** The rules have changed, so what is known of each name no longer counts. */
  askAgain: boolean;
}

/** Finds what may have changed in a folder. It reads no file, and follows no link. */
export class Scan {
  readonly updates: Updates = new Map();
  readonly touched: Touched[] = [];
  readonly ruleStamps = new Map<string, string>();
  /** How many it has looked at. */
  entries = 0;
  readonly #slices = new Slices();
  readonly #began = Date.now();

  constructor(private readonly ground: Ground) {}

  /** The folder's own version, which says whether it could be listed. */
  run(found: Stats): Promise<Version> {
    return this.#visit("", this.ground.root, found, { askAgain: false });
  }

  async #visit(path: string, location: string, seen: Stats, outer: Scope): Promise<Version> {
    const { data, lookout } = this.ground;
    if (location === data) return "unknown private";
    const found = (lookout?.cover(path, location, seen) && statOf(location)) || seen;
    const known = this.ground.known.get(path);
    const isSame = known !== undefined && isUnchanged(known, found);
    const names = isSame ? known.entries.map(({ name }) => name) : namesIn(location);
    if (!names) return "unknown unreadable";
    // Later commits build on a turn's, so taking its files back would corrupt the repository.
    if (isGitFolder(names)) return "unknown ignored";
    if (this.entries + names.length > checkpointLimits.entries) {
      // A quick scan would not count what it passes over.
      lookout?.close();
      return "unknown many";
    }
    this.entries += names.length;

    const byName = isSame ? undefined : new Map(known?.entries.map((each) => [each.name, each]));
    // A rule may be for folders only, and an ignored name may now be another kind of thing.
    const isOpen = (name: string): boolean =>
      byName !== undefined &&
      (byName.get(name)?.version ?? "unknown ignored") === "unknown ignored";
    // The others go first, so that they are scanned while Git answers.
    if (byName && known) names.sort((one, other) => Number(isOpen(one)) - Number(isOpen(other)));
    const before = byName ? names.map((name) => byName.get(name)) : (known?.entries ?? []);
    const scope = this.#scopeOf(path, location, names, known, outer);
    const asksAll = scope.askAgain || known?.askAgain;
    const asked = (isSame && !asksAll ? [] : names).filter(
      (name) => !isHistory(name) && (asksAll || isOpen(name)),
    );
    const isAnsweredEarly = found.ctimeMs > (scope.rules?.askedAt ?? Infinity) - 20;
    const answer = asked.length > 0 ? scope.rules?.learn(path, asked) : undefined;
    // Its failure is met where it is awaited.
    answer?.catch(() => {});
    // Only a folder that is new, or whose rules are, can itself turn out to be ignored.
    if (asksAll || !known) await answer;
    if (outer.rules?.ignores(path)) return "unknown ignored";

    const prefix = location.endsWith(sep) ? location : location + sep;
    const entries: Entry[] = [];
    for (let at = 0; at < names.length; at++) {
      const name = names[at] as string;
      if (at % 64 === 0 && this.#slices.isOver) await this.#slices.next();
      const old = before[at];
      if (name === asked[0]) await answer;
      const isIgnored =
        asked.length > 0
          ? scope.rules?.ignores(within(path, name))
          : old?.version === "unknown ignored";
      if (isIgnored || isHistory(name)) {
        entries.push(this.#ignoredEntry(name, prefix + name, old));
        continue;
      }
      const now = lookAt(prefix + name);
      if (now === "absent") continue;
      if (now === "unknown unreadable") {
        entries.push(plainEntry(name, now, old));
      } else if (now.isDirectory()) {
        const inner = within(path, name);
        const mayPass = this.ground.isQuick && !scope.askAgain && old && isFolder(old.version);
        const version =
          mayPass && lookout?.isStill(inner, now)
            ? old.version
            : await this.#visit(inner, prefix + name, now, scope);
        entries.push(plainEntry(name, version, old));
      } else if (old && old.version !== "unknown ignored" && isUnchanged(old, now)) {
        entries.push(old);
      } else {
        const entry: Entry = { name, version: "unknown late", ...stampOf(now, this.#began) };
        const { repository } = scope;
        const isOld = old?.ino === now.ino;
        this.touched.push({
          path: within(path, name),
          entry,
          found: factsOf(now),
          repository,
          bornBy: isOld ? undefined : birthOf(now),
          editedBy: isOld ? now.ctimeMs + tickOf(now.ctimeMs) : undefined,
        });
        entries.push(entry);
      }
    }

    const askAgain = (asked.length > 0 && isAnsweredEarly) || undefined;
    const isAsKnown =
      isSame &&
      askAgain === known.askAgain &&
      entries.length === before.length &&
      entries.every((entry, at) => entry === before[at]);
    if (!isAsKnown) this.updates.set(path, { ...stampOf(found, this.#began), entries, askAgain });
    return folderVersion(found.mode);
  }

  /** A `.gitignore` may ignore itself, and its edits still count. */
  #ignoredEntry(name: string, location: string, old: Entry | undefined): Entry {
    const entry = plainEntry(name, "unknown ignored", old);
    const found = name === ".gitignore" && statOf(location);
    return found && !isUnchanged(entry, found)
      ? { ...entry, ...stampOf(found, this.#began) }
      : entry;
  }

  #scopeOf(
    path: string,
    location: string,
    names: string[],
    known: Listing | undefined,
    outer: Scope,
  ): Scope {
    const oldRules = known?.entries.find(({ name }) => name === ".gitignore");
    const rulesNow = names.includes(".gitignore") && statOf(join(location, ".gitignore"));
    const isEdited = rulesNow ? !oldRules || !isUnchanged(oldRules, rulesNow) : Boolean(oldRules);
    const repository = path === "" || names.includes(".git") ? repositoryOf(location) : undefined;

    const isTop = repository || (rulesNow && !outer.rules);
    const { git, bare, ruleStamps, isQuick } = this.ground;
    const rules = isTop ? new IgnoreRules(git, bare, { location, path, repository }) : undefined;
    if (rules) this.ruleStamps.set(path, rules.stamp);
    const isRestamped = !isQuick && ruleStamps.get(path) !== this.ruleStamps.get(path);
    const askAgain = (outer.askAgain && !rules) || isEdited || isRestamped;
    return { rules: rules ?? outer.rules, repository: repository ?? outer.repository, askAgain };
  }
}

function namesIn(location: string): string[] | undefined {
  try {
    return readdirSync(location);
  } catch {
    return undefined;
  }
}

const quietly = { throwIfNoEntry: false } as const;

function lookAt(location: string): Stats | "absent" | "unknown unreadable" {
  try {
    const found = lstatSync(location, quietly);
    // A name that is not UTF-8 is listed with a stand-in character, and not found by that.
    return found ?? (location.includes("\uFFFD") ? "unknown unreadable" : "absent");
  } catch {
    return "unknown unreadable";
  }
}

/** A file system that keeps no such time gives zero, or the time of the last change. */
function birthOf({ birthtimeMs, nlink }: Stats): number | undefined {
  return birthtimeMs > 0 && nlink === 1 ? birthtimeMs + tickOf(birthtimeMs) : undefined;
}

function plainEntry(name: string, version: Version, old: Entry | undefined): Entry {
  return old?.version === version ? old : { name, version, at: 0, sum: 0, ino: 0 };
}
