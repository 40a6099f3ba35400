import type { Place } from "./repository.ts";

/** Leaves one that has moved on, or is checked out. Says whether it is gone. */
export async function deleteBranchAt(place: Place, branch: string, tip: string): Promise<boolean> {
  const ref = `refs/heads/${branch}`;
  if ((await place.commitOf(ref)) !== tip) return false;
  // `git branch` always replaces `.git/config`, which ends the confined agents of the main checkout.
  const args = (await isOnlyRef(place, branch))
    ? ["update-ref", "--no-deref", "-d", ref, tip]
    : ["branch", "--delete", "--force", "--", branch];
  return (await place.maybe(args)) !== undefined;
}

/** It has no settings, and no checkout can be using it. A detached one may be rebasing it. */
async function isOnlyRef(place: Place, branch: string): Promise<boolean> {
  const [checkouts, settings] = await Promise.all([
    place.list(["worktree", "list", "--porcelain", "-z"]),
    place.list(["config", "--list", "--name-only", "-z"]),
  ]);
  return (
    !checkouts.some(
      (record) => record === "detached" || record === `branch refs/heads/${branch}`,
    ) && !settings.some((name) => name.startsWith(`branch.${branch}.`))
  );
}
