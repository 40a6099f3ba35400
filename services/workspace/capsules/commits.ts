import type { ReturnedCommits } from "#contracts/capsules.ts";
import { BosunError } from "#contracts/errors.ts";
import type { Checkout } from "../git/checkout.ts";
import {
  type Entries,
  type Position,
  blobOf,
  indexInfoOf,
  parseEntries,
  positionOf,
} from "./history.ts";
import type { History } from "./manifest.ts";
import type { Room } from "./room.ts";

interface Change {
  /** Empty for nothing, as is `is`. */
  was: string;
  is: string;
}

/** What a capsule does to a repository. Swapping each side undoes it. */
export interface GitChanges {
  head?: { was: Position; is: Position };
  branches: (Change & { name: string })[];
  index: (Change & { path: string })[];
}

export interface GitPlan extends GitChanges {
  commits?: ReturnedCommits;
  otherBranch?: string;
}

type Base = Pick<History, "branch" | "head" | "staged">;

const mostSubjects = 20;

function isAt(one: Position, other: Position): boolean {
  return one.head === other.head && one.branch === other.branch;
}

/** The room must be able to read the repository's objects. */
export async function planCommits(
  room: Room,
  checkout: Checkout,
  { base, ours, theirs }: { base: Base; ours: Position; theirs: History },
  label: string,
): Promise<GitPlan> {
  const holds = async (tip: string | undefined, commit: string | undefined): Promise<boolean> =>
    !commit ||
    tip === commit ||
    (tip !== undefined && (await room.run(["rev-list", "-1", commit, `^${tip}`, "--"])) === "");
  const { index, clashes } = await mergeIndex(room, checkout, base, theirs);
  if (isAt(theirs, base) || isAt(theirs, ours)) return { branches: [], index };

  const { head, branch } = theirs;
  const tip = branch === undefined ? undefined : await checkout.commitOf(`refs/heads/${branch}`);
  const isForward = await holds(head, ours.head);
  const isOurBranch = branch === ours.branch;
  const mayFollow =
    ours.branch === base.branch &&
    (ours.head === base.head || isForward) &&
    !clashes &&
    (isOurBranch || ((await holds(head, tip)) && (await isFree(checkout, branch))));
  const news = await newsOf(room, head, ours.head);

  if (!mayFollow) {
    if (!head || news.count === 0) return { branches: [], index: [] };
    const name = `capsule-${label}`;
    const was = (await checkout.commitOf(`refs/heads/${name}`)) ?? "";
    return {
      branches: [{ name, was, is: head }],
      index: [],
      commits: { how: "aside", branch: name, ...news },
    };
  }
  const branches = branch === undefined ? [] : [{ name: branch, was: tip ?? "", is: head ?? "" }];
  // An amended or rebased branch leaves commits behind, and so does leaving a detached HEAD.
  const isLeaving = ours.head && !isForward && (isOurBranch || ours.branch === undefined);
  const keptAt = isLeaving ? `before-capsule-${label}` : undefined;
  if (keptAt) branches.push({ name: keptAt, was: "", is: ours.head ?? "" });
  const commits = { how: "forward" as const, branch, ...news, keptAt };
  return { head: { was: ours, is: { branch, head } }, branches, index, commits };
}

export async function newsOf(
  room: Room,
  head: string | undefined,
  known: string | undefined,
): Promise<Pick<ReturnedCommits, "count" | "subjects">> {
  if (!head) return { count: 0, subjects: [] };
  const range = [head, ...(known ? [`^${known}`] : []), "--"];
  const listed = await room.run(["rev-list", `-${mostSubjects}`, "--format=-%s", ...range]);
  const subjects = listed
    .split("\n")
    .flatMap((line) => (line.startsWith("-") ? line.slice(1, 200) : []));
  if (subjects.length < mostSubjects) return { count: subjects.length, subjects };
  return { count: Number(await room.run(["rev-list", "--count", ...range])), subjects };
}

/** Whether a branch can be made or moved: no worktree is on it, and no other's name is in its way. */
async function isFree(checkout: Checkout, branch: string | undefined): Promise<boolean> {
  const listed = await checkout.look([
    "for-each-ref",
    "--format=%(refname:lstrip=2) %(worktreepath)",
    "refs/heads",
  ]);
  return listed.split("\n").every((line) => {
    const [name, worktree] = line.split(" ");
    if (name === branch) return !worktree;
    return !name?.startsWith(`${branch}/`) && !branch?.startsWith(`${name}/`);
  });
}

function indexOf(checkout: Checkout): Promise<Entries> {
  return checkout.look(["ls-files", "--stage", "-z"]).then(parseEntries);
}

/** Three ways, by whole entries. Where both sides staged a file, this side's stays. */
async function mergeIndex(
  room: Room,
  checkout: Checkout,
  base: Base,
  theirs: Base,
): Promise<{ index: GitChanges["index"]; clashes: boolean }> {
  const inBase = room.entriesAt(base.head);
  const stagedIn = async ({ head, staged }: Base): Promise<Entries> => {
    const entries = new Map(await (head === base.head ? inBase : room.entriesAt(head)));
    for (const { path, is } of staged) entries.set(path, is);
    return entries;
  };
  const [before, after, ours] = await Promise.all([
    stagedIn(base),
    stagedIn(theirs),
    indexOf(checkout),
  ]);
  const index: GitChanges["index"] = [];
  let clashes = false;
  for (const path of new Set([...before.keys(), ...after.keys()])) {
    const [old = "", is = "", was = ""] = [before, after, ours].map((side) => side.get(path));
    if (is === old || is === was) continue;
    if (was === old) index.push({ path, was, is });
    else clashes = true;
  }
  return { index, clashes };
}

export function reversed({ head, branches, index }: GitChanges): GitChanges {
  const swap = <T extends Change>(change: T): T => ({ ...change, was: change.is, is: change.was });
  return {
    head: head && { was: head.is, is: head.was },
    branches: branches.map(swap),
    index: index.map(swap),
  };
}

/** Whether HEAD is where these changes begin or end, or else on a branch that they leave alone. */
export async function fitsHead(
  checkout: Checkout,
  { head, branches }: GitChanges,
): Promise<boolean> {
  const now = await positionOf(checkout);
  if (head) return isAt(now, head.was) || isAt(now, head.is);
  return branches.every(({ name }) => name !== now.branch);
}

/** Makes each change whose `was` still holds, so it can be repeated. */
export async function changeRepository(
  room: Room,
  checkout: Checkout,
  changes: GitChanges,
): Promise<void> {
  const { head, branches, index } = changes;
  const commits = [head?.is.head, ...branches.map(({ is }) => is)].flatMap((id) => id || []);
  const ids = [...commits, ...index.flatMap(({ is }) => blobOf(is) ?? [])];
  const { head: known } = await positionOf(checkout);
  if (ids.length > 0) await room.copyTo(checkout.root, [...ids, ...(known ? [`^${known}`] : [])]);

  const now = await indexOf(checkout);
  const due = index.filter(({ path, was }) => (now.get(path) ?? "") === was);
  if (due.length > 0)
    await checkout.look(["update-index", "-z", "--index-info"], indexInfoOf(due)).catch(busy);
  const reason = ["-m", "capsule"];
  for (const { name, was, is } of branches) {
    const ref = `refs/heads/${name}`;
    if (was === is || ((await checkout.commitOf(ref)) ?? "") !== was) continue;
    await checkout.look(["update-ref", ...reason, ...(is ? [ref, is] : ["-d", ref]), was]);
  }
  if (head?.is.branch)
    await checkout.look(["symbolic-ref", ...reason, "HEAD", `refs/heads/${head.is.branch}`]);
  else if (head?.is.head)
    await checkout.look(["update-ref", ...reason, "--no-deref", "HEAD", head.is.head]);
}

function busy({ message }: Error): never {
  throw new BosunError("conflict", message, "Wait for the other Git command, and try again.");
}
