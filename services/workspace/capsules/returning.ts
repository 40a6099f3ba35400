import { type CapsulePreview, type ReturnedFile, capsuleLimits } from "#contracts/capsules.ts";
import { BosunError } from "#contracts/errors.ts";
import { look } from "#machine/checkpoints/look.ts";
import {
  type FileChange,
  type Version,
  isFolder,
  parentsOf,
  partsOf,
} from "#machine/checkpoints/version.ts";
import { digestOf } from "#runtime/secrets.ts";
import type { Step } from "../checkpoints/authorship.ts";
import { type Folder, type Proposal, fileOf, plan } from "../checkpoints/plan.ts";
import { type GitPlan, newsOf, planCommits } from "./commits.ts";
import { blobOf, positionOf } from "./history.ts";
import type { Manifest } from "./manifest.ts";
import { versionOfEntry } from "./pack.ts";
import type { Room } from "./room.ts";
import { type Shelf, basesAmong } from "./shelf.ts";
import type { Source } from "./source.ts";

type Base = Pick<Manifest, "files" | "git"> & { kind: CapsulePreview["base"] };

/** All that a capsule would do to a folder. */
export interface Return {
  base: Base;
  proposals: Proposal[];
  git?: GitPlan;
  token: string;
}

export async function planReturn(
  shelf: Shelf,
  room: Room,
  target: Source,
  isMove: boolean,
): Promise<Return> {
  const { root, checkout } = target;
  const theirs = await room.manifest();
  const base = await baseOf(shelf, room, theirs, target);
  if (isMove && base.git) base.files = await lessDiscarded(room, base, root);
  const proposals = await planChanges(await changesBetween(room, base, theirs), room.over(root));

  let git: GitPlan | undefined;
  if (theirs.git && checkout) {
    const ours = await positionOf(checkout);
    const { branch } = ours;
    const began = base.git ?? { branch, staged: [] };
    git = await planCommits(room, checkout, { base: began, ours, theirs: theirs.git }, theirs.id);
    if (branch !== theirs.git.branch && !git.head) git.otherBranch = branch ?? "HEAD";
  } else if (theirs.git?.head && theirs.git.head !== base.git?.head) {
    const news = await newsOf(room, theirs.git.head, undefined);
    git = { branches: [], index: [], commits: { how: "dropped", ...news } };
  }
  const token = digestOf(JSON.stringify([proposals, git]));
  return { base, proposals, git, token };
}

/** Merges changes into a folder. To the checkpoint code, that is taking back their opposites. */
export async function planChanges(changes: FileChange[], folder: Folder): Promise<Proposal[]> {
  const opposites = changes.map(({ path, before, after }): [string, Step[]] => [
    path,
    [{ path, before: after, after: before, author: "session" }],
  ]);
  const proposals = await plan(new Map(opposites), folder);
  // A folder that both sides have needs no one's choice.
  return proposals.filter(
    ({ state, before, after }) => state !== "conflict" || !isFolder(before) || !isFolder(after),
  );
}

export function listed(proposals: Proposal[]): ReturnedFile[] {
  return proposals
    .filter(({ implied }) => !implied)
    .map((proposal) => {
      const { omission: _omission, ...file } = fileOf(proposal);
      return file as ReturnedFile;
    });
}

async function baseOf(
  shelf: Shelf,
  room: Room,
  theirs: Manifest,
  { root, checkout }: Source,
): Promise<Base> {
  const isKnown = shelf.knows(root, theirs);
  const [held] = basesAmong(shelf.of(root), theirs);
  const earlier = held && !isKnown ? shelf.room(held.id) : undefined;
  await room.borrow(checkout, earlier);
  if (isKnown) return { ...theirs, kind: "capsule" };
  if (earlier) return { ...(await earlier.manifest()), kind: "capsule" };

  const ours = checkout && (await positionOf(checkout));
  const heads = [ours?.head, theirs.git?.head].flatMap((head) => head ?? []);
  const head = heads.length === 2 && (await room.run(["merge-base", ...heads]).catch(() => ""));
  if (!head) {
    const hint = "Open it in a new folder, or name the folder that it came from.";
    throw new BosunError(
      "conflict",
      `${root} has no capsule or commit in common with this work.`,
      hint,
    );
  }
  const modes = new Map(theirs.files);
  const files = new Map<string, Version>();
  for (const [path, entry] of await room.entriesAt(head)) {
    for (const parent of parentsOf(path))
      files.set(parent, likeIn(modes.get(parent), "folder 755"));
    files.set(path, likeIn(modes.get(path), versionOfEntry(entry) ?? "folder 755"));
  }
  const git = { branch: ours?.branch, head, staged: [], shallow: [], unpushed: 0 };
  return { kind: "commit", files: [...files], git };
}

/**
 * The base's files, less the uncommitted work that the folder has since stashed or discarded. People
 * tidy the folder that a session has left, and that must not take the work from the session too.
 */
async function lessDiscarded(room: Room, base: Base, root: string): Promise<Base["files"]> {
  const files = new Map(base.files);
  const committed = await room.entriesAt(base.git?.head);
  const isCommitted = (path: string, version: Version = "absent"): boolean => {
    const { blob, omission } = partsOf(version);
    return !omission && blob === blobOf(committed.get(path));
  };
  const paths = [...new Set([...files.keys(), ...committed.keys()])];
  const uncommitted = paths.filter((path) => !isCommitted(path, files.get(path)));
  for (const [path, { version }] of await look(root, uncommitted, capsuleLimits.fileBytes))
    if (!isFolder(version) && isCommitted(path, version)) files.set(path, version);
  return [...files];
}

/** Git knows only whether a file can be run, so the rest of a mode is not taken for a change. */
function likeIn(theirs: Version | undefined, committed: Version): Version {
  const [one, other] = [partsOf(theirs ?? "absent"), partsOf(committed)];
  if (one.kind !== other.kind || (one.mode ^ other.mode) & 0o100) return committed;
  return committed.replace(/ \d+/, ` ${one.mode.toString(8)}`) as Version;
}

/** What the capsule left out was not deleted. */
async function changesBetween(room: Room, base: Base, theirs: Manifest): Promise<FileChange[]> {
  const [was, is] = [new Map(base.files), new Map(theirs.files)];
  const unsaid = new Set(theirs.leftOut.map(({ path }) => path));
  const withheld = [...unsaid].filter((path) => is.has(path));
  if (withheld.length > 0) {
    const [then, now] = await Promise.all([
      room.entriesAt(base.git?.head),
      room.entriesAt(theirs.git?.head),
    ]);
    for (const path of withheld) {
      unsaid.delete(path);
      // Where the committed form stands in for a file, only what was committed has changed.
      if (is.get(path) === versionOfEntry(now.get(path)))
        was.set(path, versionOfEntry(then.get(path)) ?? "absent");
    }
  }
  return [...new Set([...was.keys(), ...is.keys()])].flatMap((path) => {
    const [before, after] = [was.get(path) ?? "absent", is.get(path) ?? "absent"];
    if (before === after || [path, ...parentsOf(path)].some((each) => unsaid.has(each))) return [];
    return { path, before, after };
  });
}
