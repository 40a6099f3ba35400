import { BosunError } from "#contracts/errors.ts";
import {
  type ChangedFile,
  type Changes,
  type DiffSource,
  type FileDiff,
  mostListedFiles,
} from "#contracts/git.ts";
import { contain } from "#machine/contain.ts";
import { realFolder } from "#machine/files.ts";
import { linkTarget } from "#machine/repository/inspect.ts";
import { findHome } from "#runtime/home.ts";
import type { Parts } from "../parts.ts";
import { Checkout } from "./checkout.ts";
import { type Trees, compareFile, compareTrees, readFileDiff } from "./compare.ts";
import { addCounts, comparisonOf } from "./counts.ts";
import { readStatus } from "./status.ts";

type Sources = Pick<Parts, "git" | "checkpoints">;
type Stored = Exclude<DiffSource, { kind: "unstaged" | "staged" }>;
type Named = Pick<ChangedFile, "path" | "from">;

function isStored(source: DiffSource): source is Stored {
  return source.kind !== "unstaged" && source.kind !== "staged";
}

/** The remote's default branch, else one of the usual names. */
async function defaultBase(checkout: Checkout): Promise<string> {
  const remotes = checkout.config.remotes.toSorted((name) => (name === "origin" ? -1 : 0));
  const usual = ["main", "master", "trunk", "develop"];
  const wanted = [
    ...remotes.flatMap((remote) => ["HEAD", ...usual].map((name) => `remotes/${remote}/${name}`)),
    ...usual.map((name) => `heads/${name}`),
  ].map((name) => `refs/${name}`);
  const format =
    "--format=%(refname) %(if)%(symref)%(then)%(symref:short)%(else)%(refname:short)%(end)";
  const lines = (await checkout.look(["for-each-ref", format, ...wanted])).split("\n");
  const base = wanted.flatMap((ref) => lines.find((line) => line.startsWith(`${ref} `)) ?? [])[0];
  if (base) return base.slice(base.indexOf(" ") + 1);
  throw new BosunError("not_found", "There is no default branch to compare with.", "Name a base.");
}

async function treesOf(
  { git, checkpoints }: Sources,
  cwd: string,
  source: Stored,
): Promise<Trees & Pick<Changes, "root" | "base">> {
  if (source.kind === "session") {
    const { repository, from, to } = await checkpoints.compare(source.session, source.turn);
    return { root: await realFolder(cwd), cwd: repository, env: { GIT_DIR: repository }, from, to };
  }
  const checkout = await Checkout.open(git, cwd);
  const place = { root: checkout.root, cwd: checkout.root, env: checkout.looking };
  if (source.kind === "commit") {
    const to = await checkout.requireCommit(source.commit);
    const before = source.since
      ? checkout.requireCommit(source.since)
      : checkout.commitOf(`${to}^`);
    return { ...place, from: (await before) ?? (await checkout.emptyTree()), to };
  }
  const base = source.base ?? (await defaultBase(checkout));
  const [tip, to] = await Promise.all([
    checkout.requireCommit(base),
    checkout.requireCommit("HEAD"),
  ]);
  const from = (await checkout.ask(["merge-base", tip, to])) ?? (await checkout.emptyTree());
  return { ...place, base, from, to };
}

function capped(all: ChangedFile[]): Pick<Changes, "files" | "unlisted"> {
  const files = all.slice(0, mostListedFiles);
  return { files, unlisted: all.length - files.length };
}

export async function changesOf(parts: Sources, cwd: string, source: DiffSource): Promise<Changes> {
  if (isStored(source)) {
    const trees = await treesOf(parts, cwd, source);
    return { root: trees.root, base: trees.base, ...capped(await compareTrees(parts.git, trees)) };
  }
  const checkout = await Checkout.open(parts.git, cwd);
  const { files: all } = await readStatus(checkout);
  const files = all.filter(({ group }) => (group === "staged") === (source.kind === "staged"));
  await addCounts(checkout, files.slice(0, mostListedFiles));
  const listed = files.map(({ group: _group, committed: _committed, ...file }) => file);
  return { root: checkout.root, ...capped(listed) };
}

async function workingDiff(checkout: Checkout, { path }: Named): Promise<FileDiff> {
  const { git, root, looking } = checkout;
  const tracked = await readFileDiff(git, await comparisonOf(checkout, "unstaged"), { path });
  if (tracked.hunks.length > 0) return tracked;

  const listing = ["ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard"];
  const records = (await checkout.look([...listing, "--", `:(literal)${path}`])).split("\0");
  if (records.includes(`? ${path}`)) {
    const target = await linkTarget(await contain(root, path, findHome(), { link: "keep" }));
    // Git would follow a link to a folder, and compare what it found there.
    if (target)
      return {
        hunks: [{ id: "link", oldStart: 0, newStart: 1, heading: "", lines: [`+${target}`] }],
      };
    const comparison = { cwd: root, env: looking, command: "diff" as const, args: ["--no-index"] };
    // To Git, a lone dash is its input.
    return readFileDiff(git, comparison, { from: "/dev/null", path: `./${path}` });
  }
  if (records.includes(`? ${path}/`)) return { hunks: [] };
  if (!records.includes(`M ${path}`)) return tracked;
  return readFileDiff(git, await comparisonOf(checkout, "conflicted"), { path });
}

export async function hunksOf(
  parts: Sources,
  cwd: string,
  source: DiffSource,
  file: Named,
): Promise<FileDiff> {
  if (isStored(source)) return compareFile(parts.git, await treesOf(parts, cwd, source), file);
  const checkout = await Checkout.open(parts.git, cwd);
  if (source.kind === "unstaged") return workingDiff(checkout, file);
  return readFileDiff(parts.git, await comparisonOf(checkout, "staged"), file);
}
