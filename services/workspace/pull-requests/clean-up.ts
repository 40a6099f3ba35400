import { resolve } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import type { Output } from "#contracts/index.ts";
import type { PullRequest } from "#contracts/pull-requests.ts";
import { switchBranch } from "../git/branches.ts";
import { integrate } from "../git/integrate.ts";
import { deleteBranchAt } from "../worktrees/delete-branch.ts";
import { isMergedInto } from "../worktrees/loose-commits.ts";
import { fetchBranch } from "../worktrees/origin.ts";
import { type Branch, type Context, requireName } from "./branch.ts";

export async function cleanUp(
  { git, github }: Context,
  branch: Branch,
  { state, number, url, base, head }: PullRequest,
): Promise<Output<"pullRequests.cleanUp">> {
  const { checkout, place } = branch;
  const name = requireName(branch);
  if (state !== "merged")
    throw new BosunError("conflict", `Pull request #${number} is not merged.`);
  const remote = await github.remoteOf(place.cwd, url);
  const merged = `refs/remotes/${remote}/${base}`;
  if (!(await fetchBranch(place, remote, base)))
    throw new BosunError(
      "failed",
      `${remote}/${base} could not be fetched.`,
      "Check that `git fetch` works.",
    );
  if (resolve(checkout.gitFolder) !== resolve(checkout.commonFolder))
    return { base, worktree: checkout.root };

  const tip = await checkout.requireCommit("HEAD");
  if (!(await place.isAncestor(tip, head)) && !(await isMergedInto(place, tip, [merged]))) {
    const hint = "Open another pull request for them, or delete the branch yourself.";
    throw new BosunError(
      "conflict",
      `${name} has commits that pull request #${number} lacks.`,
      hint,
    );
  }
  const isLocal = await place.commitOf(`refs/heads/${base}`);
  await switchBranch(checkout, isLocal ? base : `${remote}/${base}`, false);
  if (await place.isAncestor("HEAD", merged))
    await integrate(git, place.cwd, { method: "merge", branch: merged, fastForward: true });
  await deleteBranchAt(place, name, tip);
  return { base };
}
