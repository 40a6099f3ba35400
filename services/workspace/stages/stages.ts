import { BosunError } from "#contracts/errors.ts";
import type { CheckedInput, Output } from "#contracts/index.ts";
import type { Worktree } from "#contracts/worktrees.ts";
import { copyNewer } from "#machine/copy-newer.ts";
import { makeFolder } from "#machine/worktree-files.ts";
import type { Parts } from "../parts.ts";
import { type Place, checkoutAt } from "../worktrees/repository.ts";
import { commitFiles, countChanged, mergeAll, refOf, stagePlace, stillMarked } from "./commits.ts";

type Context = Pick<Parts, "git" | "worktrees">;

interface Opened {
  row: Worktree;
  place: Place;
}

export async function enterStage(
  context: Context,
  order: CheckedInput<"stages.enter">,
): Promise<Output<"stages.enter">> {
  const { row, place } = await requireWorktree(context, order.cwd);
  const { run, stage, last, since, copyOf } = order;
  // So that its sessions are listed under that project, and get its defaults.
  if (copyOf) context.worktrees.change(row, { project: copyOf });

  // Recorded before any file is touched, so that a second try never takes half a checkout for edits.
  const foundRef = refOf(run, `${stage}-found`);
  const recorded = await place.commitOf(foundRef);
  const found = recorded ?? (await commitFiles(place, "Edits between steps", last));
  await place.text(["update-ref", foundRef, found]);

  const commits = [...order.commits];
  let saved: string | undefined;
  if (last && found !== last) {
    if (await isHeldBy(place, last, commits)) commits.push(found);
    else await place.text(["update-ref", (saved = `refs/bosun/saved/${run}-${stage}`), found]);
  }
  const { commit, conflicts } = await mergeAll(place, commits, order.message);
  if (commit !== found || recorded)
    await place.text(["read-tree", "--reset", "-u", commit], {
      login: true,
      asker: { by: "bosun" },
    });
  await settle(place, row, commit, refOf(run, `${stage}-from`));
  await makeFolder(row.cwd);

  for (const donor of order.donors) {
    const other = await findWorktree(context, donor);
    if (!other || other.row.id === row.id) continue;
    const ignored = [
      "ls-files",
      "-z",
      "--others",
      "--ignored",
      "--exclude-standard",
      "--directory",
    ];
    const names = (await other.place.list(ignored)).map((name) => name.replace(/\/$/, ""));
    await copyNewer(other.row.path, row.path, await ignoredOf(place, names));
  }
  return {
    commit,
    conflicts: [
      ...new Set([...conflicts, ...(await stillMarked(place, commit, order.unresolved))]),
    ],
    changed: since === undefined ? undefined : await countChanged(place, since, commit),
    saved,
  };
}

export async function sealStage(
  context: Context,
  { cwd, run, stage, from, message, unresolved }: CheckedInput<"stages.seal">,
): Promise<Output<"stages.seal">> {
  const { row, place } = await requireWorktree(context, cwd);
  const commit = await commitFiles(place, message, from);
  await settle(place, row, commit, refOf(run, stage));
  const conflicts = await stillMarked(place, commit, unresolved);
  return { commit, conflicts, changed: await countChanged(place, from, commit) };
}

/** Only the worktree's own branch ever moves, whichever an agent left checked out. */
async function settle(place: Place, row: Worktree, commit: string, ref: string): Promise<void> {
  const branch = `refs/heads/${row.branch}`;
  const input = `update ${ref} ${commit}\nupdate ${branch} ${commit}\n`;
  await place.text(["update-ref", "--no-deref", "--stdin"], { input });
  await place.text(["symbolic-ref", "HEAD", branch]);
}

async function isHeldBy(place: Place, commit: string, others: string[]): Promise<boolean> {
  if (others.includes(commit)) return true;
  const input = [commit, ...others.map((other) => `^${other}`), ""].join("\n");
  return (await place.text(["rev-list", "-1", "--stdin"], { input })) === "";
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

async function findWorktree({ git, worktrees }: Context, cwd: string): Promise<Opened | undefined> {
  const row = worktrees.around(cwd);
  const checkout = row?.state === "present" ? await checkoutAt(git, row) : undefined;
  if (!row || !checkout?.present) return undefined;
  return { row, place: stagePlace(git, checkout.gitDir, row.path) };
}

async function requireWorktree(context: Context, cwd: string): Promise<Opened> {
  const found = await findWorktree(context, cwd);
  if (found) return found;
  const hint = "Bring it back with `bosun worktrees restore`, or derive a new run.";
  throw new BosunError("not_found", `The worktree at ${cwd} is gone.`, hint);
}
