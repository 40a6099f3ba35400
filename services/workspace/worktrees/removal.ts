import { basename } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import type { Removal, Removed, Risk, Worktree } from "#contracts/worktrees.ts";
import { endRun } from "#machine/run.ts";
import { exists, moveFolder, removeAll } from "#machine/worktree-files.ts";
import { newId } from "#runtime/ids.ts";
import { runOf } from "./commands.ts";
import type { Context } from "./context.ts";
import { deleteBranchAt } from "./delete-branch.ts";
import { isMergedInto, onlyIn } from "./loose-commits.ts";
import { fetchBranch } from "./origin.ts";
import { type Linked, Place, checkoutAt, locate } from "./repository.ts";
import { saveWork } from "./rescue.ts";
import { type Discards, type Holdings, holdingsOf } from "./risks.ts";

const wording: Record<Risk["kind"], string> = {
  uncommitted: "uncommitted changes",
  untracked: "untracked files",
  ignored: "ignored files that were made or changed there",
  setup: "ignored files that appeared while the command after create ran",
  unmerged: "commits that are not merged",
  detached: "commits that are on no branch",
  unfinished: "unfinished work",
  repository: "nested repositories or submodules with work of their own",
  locked: "a lock, which `git worktree unlock` lifts",
  unsavable: "what cannot be saved",
};

const discardHints: Partial<Record<Risk["kind"], string>> = {
  ignored: "`--discard-ignored` lets all ignored files go.",
  setup: "If none of what appeared during that command is yours, `--discard-setup` lets it go.",
};

/** Its registration, or nothing if both that and its folder are gone. */
export async function requireCheckout(
  { git }: Context,
  row: Worktree,
): Promise<Linked | undefined> {
  const checkout = await checkoutAt(git, row);
  if (!(await exists(row.path))) return checkout;
  const location = await locate(git, row.path).catch(() => undefined);
  if (checkout && location?.top === row.path && location.gitDir === checkout.gitDir)
    return checkout;
  const hint = "Bosun leaves it alone. `git worktree repair` mends a broken link.";
  throw new BosunError(
    "conflict",
    `${row.path} is no longer a worktree of ${row.repository}.`,
    hint,
  );
}

/** Work that was merged on the remote counts, so that is asked before calling any unmerged. */
export async function freshHoldings(
  checkout: Linked,
  row: Worktree,
  discards: Discards = {},
): Promise<Holdings> {
  const holdings = await holdingsOf(checkout, row, discards);
  const remote =
    holdings.risks.some(({ kind }) => kind === "unmerged") && (await checkout.place.remote());
  const place = new Place(checkout.place.git, row.repository);
  const fetched = remote && (await fetchBranch(place, remote, row.base, 15));
  return fetched ? holdingsOf(checkout, row, discards) : holdings;
}

export async function destroyWorktree(
  context: Context,
  row: Worktree,
  order: Removal & { dryRun: boolean },
): Promise<Removed> {
  const { git, worktrees } = context;
  const checkout = await requireCheckout(context, row);
  if (row.command?.state === "running") {
    const hint = "Wait for it, or stop it with `bosun worktrees stop`.";
    throw new BosunError("conflict", `\`${row.command.line}\` is still running there.`, hint);
  }
  const saved: string[] = [];
  const secure = async (found: Linked, holdings: Holdings): Promise<void> => {
    refuseLoss(row, holdings.risks, order.save);
    if (holdings.risks.length === 0 || order.dryRun) return;
    const ref = `refs/bosun/saved/${basename(row.path).replace(/[^\w-]+/g, "_")}-${newId().slice(0, 4)}`;
    await saveWork(found, holdings, ref);
    saved.push(ref);
  };

  const holdings = checkout && (await freshHoldings(checkout, row, order));
  if (checkout && holdings) await secure(checkout, holdings);
  if (order.dryRun) return { path: row.path, saved };

  const hasRun = checkout?.present && !order.skipCommand && (await runBeforeDestroy(context, row));
  await endRun(runOf(row));
  // Saving and the command take time, and a server that the set-up left may write as it ends.
  if (checkout && holdings && (hasRun || row.command || saved.length > 0)) {
    const after = await holdingsOf(checkout, row, order);
    if (hasNews(holdings, after)) await secure(checkout, after);
  }

  const tip = await new Place(git, row.repository)
    .commitOf(`refs/heads/${row.branch}`)
    .catch(() => {});
  const known = worktrees.get(row.id) !== undefined;
  // In one step, so that a crash never leaves half a worktree that looks like the user's edits.
  const leaving = worktrees.change(row, { state: "removing", saved: saved[0], command: undefined });
  try {
    if (checkout?.present) await moveFolder(row.path, doomedPath(row));
  } catch (error) {
    if (known) worktrees.put(row);
    else worktrees.forget(row.id);
    throw error;
  }
  await finishRemoval(context, leaving);
  if (!known && saved.length === 0) worktrees.forget(row.id);
  const gone = !tip || (await retireBranch(new Place(git, row.repository), row, tip));
  return { path: row.path, saved, keptBranch: gone ? undefined : row.branch };
}

/** Says whether it ran. It does not for a worktree that was never set up by Bosun. */
async function runBeforeDestroy(
  { worktrees, settings, commands }: Context,
  row: Worktree,
): Promise<boolean> {
  const { beforeDestroy: line } = settings.of(row.project);
  if (!line || row.command?.state === "held" || row.foreign || !worktrees.get(row.id)) return false;
  const { state, summary, output } = await commands.run(row, { when: "beforeDestroy", line });
  if (state === "done") return true;
  const message = `The command before destroy ${summary}, so the worktree stays.\n${output}`;
  throw new BosunError("failed", message.trim(), "Mend it, or add `--skip-command`.");
}

/** Also after a restart. If the folder had not been moved yet, nothing is removed. */
export async function finishRemoval({ git, worktrees }: Context, row: Worktree): Promise<void> {
  // A program that still runs there may have made the folder anew.
  if ((await exists(row.path)) && !(await exists(doomedPath(row))))
    return void worktrees.change(row, { state: "present", saved: undefined });
  const checkout = await checkoutAt(git, row);
  // What `git worktree prune` does, but for this one alone.
  await removeAll([...(checkout ? [checkout.gitDir] : []), doomedPath(row)]);
  worktrees.change(row, { state: "removed" });
}

function doomedPath({ path, id }: Worktree): string {
  return `${path}.removing-${id}`;
}

async function retireBranch(place: Place, row: Worktree, tip: string): Promise<boolean> {
  if (!row.ownsBranch) return false;
  const unused = tip === row.start && (await onlyIn(place, [tip], row.branch)).length === 0;
  if (!unused && !(await isMergedInto(place, tip, await place.tipsOf(row.base)))) return false;
  return deleteBranchAt(place, row.branch, tip);
}

function hasNews(before: Holdings, after: Holdings): boolean {
  const isNew = [...after.files].some(
    ([name, { stamp }]) => before.files.get(name)?.stamp !== stamp,
  );
  const kinds = new Set(before.risks.map(({ kind }) => kind));
  return isNew || after.head !== before.head || after.risks.some(({ kind }) => !kinds.has(kind));
}

function refuseLoss({ path }: Worktree, risks: Risk[], save: boolean): void {
  const blocked = risks.some(({ savable }) => !savable);
  if (!blocked && (save || risks.length === 0)) return;
  const lines = risks.map(({ kind, names, count }) => {
    const more = count > 5 ? `, and ${count - 5} more` : "";
    return `- ${wording[kind]}${kind === "locked" ? "" : `: ${names.slice(0, 5).join(", ")}${more}`}`;
  });
  const hint = blocked
    ? "Not all of that can be saved. Finish it, push it or move it away first."
    : "Merge it back, or add `--save` to keep it under a ref for `bosun worktrees restore`.";
  const ways = risks.flatMap(({ kind }) => discardHints[kind] ?? []);
  throw new BosunError(
    "conflict",
    `${path} stays, as it has:\n${lines.join("\n")}`,
    [hint, ...ways].join(" "),
  );
}
