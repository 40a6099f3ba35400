import { type Omission, type RewindFile, omissionText } from "#contracts/checkpoints.ts";
import { isTakenByDefault } from "#contracts/rewind-states.ts";
import type { Sight } from "#machine/checkpoints/look.ts";
import {
  type FileChange,
  type Version,
  isFolder,
  parentsOf,
  partsOf,
  within,
} from "#machine/checkpoints/version.ts";
import { type Step, mayBeOwn } from "./authorship.ts";
import { type Blobs, runsOf, takeBack } from "./take-back.ts";

/** What a rewind would do to one path. `before` is what is there now. */
export interface Proposal extends FileChange, Pick<RewindFile, "state" | "omission" | "reason"> {
  /** A folder that comes or goes with its files, and is not listed. */
  implied?: boolean;
}

export interface Folder extends Blobs {
  look(paths: string[]): Promise<Map<string, Sight>>;
}

/** `offerTheirs` also lists, as a choice, the files that only others changed. */
export async function plan(
  history: Map<string, Step[]>,
  folder: Folder,
  offerTheirs = false,
): Promise<Proposal[]> {
  const paths = [...history].flatMap(([path, steps]) =>
    offerTheirs || steps.some(mayBeOwn) ? [path] : [],
  );
  const sights = await folder.look(paths.toSorted());
  const proposals = new Map<string, Proposal>();
  for (const [path, { version }] of sights) {
    const proposal = await propose(path, history.get(path) ?? [], version, folder);
    if (proposal && proposal.before !== proposal.after) proposals.set(path, proposal);
  }

  const holders = new Set([...proposals.keys()].flatMap(parentsOf));
  // From the deepest, since a folder goes only if all in it does.
  for (const proposal of [...proposals.values()].toReversed()) {
    const sight = sights.get(proposal.path);
    if (sight) checkRoom(proposal, sight, proposals);
    if (!isBare(proposal.before) || !isBare(proposal.after) || proposal.omission) continue;
    const isComingOrGoing = proposal.before === "absent" || proposal.after === "absent";
    proposal.implied = isComingOrGoing && (holders.has(proposal.path) || !!sight?.names?.length);
  }
  // A file's folder comes back with it, whoever removed that, and so goes again with an undo.
  for (const { path, after } of proposals.values()) {
    for (const parent of after === "absent" ? [] : (sights.get(path)?.missing ?? [])) {
      if (proposals.has(parent)) continue;
      const last = history.get(parent)?.findLast(({ before }) => isFolder(before))?.before;
      const change = { path: parent, before: "absent", after: last ?? "folder 755" } as const;
      proposals.set(parent, { ...change, state: "clean", implied: true });
    }
  }
  // That a folder was left out says it of all in it.
  const isCovered = ({ path, omission }: Proposal): boolean =>
    omission !== undefined && parentsOf(path).some((parent) => proposals.get(parent)?.omission);
  return [...proposals.values()].filter((proposal) => !isCovered(proposal));
}

async function propose(
  path: string,
  steps: Step[],
  current: Version,
  blobs: Blobs,
): Promise<Proposal | undefined> {
  const own = steps.filter(mayBeOwn);
  const runs = runsOf(own.length > 0 ? own : steps);
  const original = runs[0]?.before;
  if (!original) return undefined;

  const versions = [...runs.flatMap(({ before, after }) => [before, after]), current];
  // What is ignored by now is not Bosun's to touch.
  if (current !== "absent") versions.push(steps.at(-1)?.after ?? current);
  const omission = versions.map((version) => partsOf(version).omission).find(Boolean);
  const change = { path, before: current, after: original };
  if (omission) return own.length > 0 ? leftOut(change, omission) : undefined;
  if (own.length === 0) return { ...change, state: "theirs" };

  const after = await takeBack(runs, current, blobs);
  if (!after) return { ...change, state: "conflict" };
  if (own.some(({ author }) => author === "either")) return { ...change, after, state: "either" };
  return { ...change, after, state: after === original ? "clean" : "merged" };
}

/** It has no bytes to show. */
function isBare(version: Version): boolean {
  return version === "absent" || isFolder(version);
}

function leftOut(change: FileChange, omission: Omission): Proposal {
  return { ...change, state: "blocked", omission, reason: `It ${omissionText[omission]}.` };
}

/** Blocks a file that could come back only at the cost of something that is to stay. */
function checkRoom(proposal: Proposal, sight: Sight, all: Map<string, Proposal>): void {
  if (proposal.after === "absent" || proposal.state === "blocked") return;
  const { obstacle, names = [] } = sight;
  const willBe = (path: string): Version | undefined => {
    const other = all.get(path);
    return other && other.state !== "blocked" ? other.after : undefined;
  };
  const staying = names.find((name) => willBe(within(proposal.path, name)) !== "absent");
  const above = parentsOf(proposal.path).find((parent) => {
    const version = willBe(parent);
    return version
      ? !isBare(version) || (parent === obstacle && !isFolder(version))
      : parent === obstacle;
  });
  const inTheWay =
    above ?? (staying && !isFolder(proposal.after) && within(proposal.path, staying));
  if (inTheWay) Object.assign(proposal, { state: "blocked", reason: `${inTheWay} is in the way.` });
}

export function fileOf({ path, before, after, state, omission, reason }: Proposal): RewindFile {
  return {
    path: isBare(before) && isBare(after) ? `${path}/` : path,
    change: before === "absent" ? "added" : after === "absent" ? "deleted" : "modified",
    version: `${before}>${after}`,
    state,
    omission,
    reason,
  };
}

/** The proposals to carry out, after the user's choices. */
export function choose(proposals: Proposal[], take: Set<string>, keep: Set<string>): Proposal[] {
  const chosen = new Set(
    proposals.filter((proposal) => {
      const { path } = fileOf(proposal);
      if (proposal.implied || proposal.state === "blocked" || keep.has(path)) return false;
      return isTakenByDefault(proposal) || take.has(path);
    }),
  );
  const holdersOf = (isGoing: boolean): Set<string> => {
    const alike = [...chosen].filter(({ after }) => (after === "absent") === isGoing);
    return new Set(alike.flatMap(({ path }) => parentsOf(path)));
  };
  const [emptied, filled] = [holdersOf(true), holdersOf(false)];
  return proposals.filter((proposal) => {
    const { path, after, implied } = proposal;
    if (!implied) return chosen.has(proposal);
    return after === "absent" ? emptied.has(path) && !filled.has(path) : filled.has(path);
  });
}
