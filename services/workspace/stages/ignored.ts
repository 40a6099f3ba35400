import { join } from "node:path";
import { copyNewer } from "#machine/copy-newer.ts";
import { realPathOf } from "#machine/files.ts";
import { exists, makeFolder, removeAll } from "#machine/worktree-files.ts";
import type { Place } from "../worktrees/repository.ts";
import { stagePlace } from "./commits.ts";

// No commit holds ignored files, so they pass between worktrees by copying.

export interface Checkout {
  place: Place;
  gitDir: string;
}

const others = ["ls-files", "-z", "--others"];

/**
 * Call it after a checkout over files that were all staged. What is untracked then was ignored by
 * another step's rules only, and would be committed as the next step's work.
 */
export async function setAsideExposed(checkout: Checkout): Promise<void> {
  const { place } = checkout;
  const names = await namesOf(place, ["--exclude-standard", "--directory", "--no-empty-directory"]);
  if (names.length === 0) return;
  if (!(await hasShelf(checkout))) await removeAll([shelfOf(checkout)]);
  await copyNewer(place.cwd, await makeFolder(shelfOf(checkout)), names);
  await removeAll(names.map((name) => join(place.cwd, name)));
}

/** Gives a worktree its donors' ignored files, and those that any of them has set aside. */
export async function takeIgnored(own: Checkout, donors: Checkout[]): Promise<void> {
  async function take(from: Place, flags: string[] = []): Promise<string[]> {
    const names = await ignoredOf(own.place, await namesOf(from, flags));
    await copyNewer(from.cwd, own.place.cwd, names);
    return names.map((name) => join(from.cwd, name));
  }

  for (const { place } of donors)
    await take(place, ["--ignored", "--exclude-standard", "--directory"]);
  for (const each of [own, ...donors]) {
    if (!(await hasShelf(each))) continue;
    const taken = await take(stagePlace(each.place.git, each.gitDir, shelfOf(each)));
    if (each === own) await removeAll(taken);
  }
}

/** It goes with the worktree's registration. */
function shelfOf({ gitDir }: Checkout): string {
  return join(gitDir, "bosun-aside");
}

/** A step can write there, so a link in its place is never followed. */
async function hasShelf(checkout: Checkout): Promise<boolean> {
  const shelf = shelfOf(checkout);
  if (!(await exists(shelf))) return false;
  const gitDir = await realPathOf(checkout.gitDir);
  return (await realPathOf(shelf)) === shelfOf({ ...checkout, gitDir });
}

async function namesOf(place: Place, flags: string[]): Promise<string[]> {
  return (await place.list([...others, ...flags])).map((name) => name.replace(/\/$/, ""));
}

/** Those that are ignored here as well. Any other would be taken for this stage's own work. */
async function ignoredOf(place: Place, names: string[]): Promise<string[]> {
  if (names.length === 0) return [];
  const input = names.flatMap((name) => [`./${name}\0`, `./${name}/\0`]).join("");
  const plain = place.with({ GIT_LITERAL_PATHSPECS: "0" });
  const said = await plain.maybe(["check-ignore", "-z", "--stdin"], { input });
  const ignored = new Set(said?.split("\0"));
  return names.filter((name) => ignored.has(`./${name}`) || ignored.has(`./${name}/`));
}
