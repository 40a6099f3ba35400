import { basename, join, relative, sep } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import type { CheckedInput } from "#contracts/index.ts";
import type { Worktree, WorktreeSettings } from "#contracts/worktrees.ts";
import { holds } from "#machine/contain.ts";
import { realPathOf } from "#machine/files.ts";
import { copyInto, exists, makeFolder, writeText } from "#machine/worktree-files.ts";
import { newId } from "#runtime/ids.ts";
import type { Context } from "./context.ts";
import { deleteBranchAt } from "./delete-branch.ts";
import { type Origin, originOf } from "./origin.ts";
import { type Location, Place } from "./repository.ts";

type Order = CheckedInput<"worktrees.create">;

export async function createWorktree(
  context: Context,
  id: string,
  { top, repository }: Location,
  { cwd: folder, source, title }: Order,
): Promise<Worktree> {
  const { git, worktrees, github } = context;
  const project = worktrees.around(folder)?.project ?? folder;
  const settings = context.settings.of(project);
  const count = worktrees.presentIn(repository).filter((row) => row.project === project).length;
  if (settings.limit > 0 && count >= settings.limit && !source.pastLimit) {
    const message = `${basename(project)} has reached its limit of worktrees (${settings.limit}).`;
    const hint = "Remove one (`bosun worktrees` lists them), or add `--past-limit`.";
    throw new BosunError("conflict", message, hint);
  }

  const place = new Place(git, top);
  const { title: subject, briefing, follows, ...origin } = await originOf(place, github, source);
  const name = `${slugOf(subject ?? title)}-${newId().slice(0, 5)}`;
  const path = join(await parentFolder(settings.root, repository), name);
  if (await exists(path)) throw new BosunError("conflict", `${path} exists.`, "Try again.");
  const row = worktrees.put({
    id,
    path,
    cwd: join(path, relative(top, folder)),
    project,
    repository,
    branch: await branchFor(place, follows, `${settings.branchPrefix}/${name}`),
    ownsBranch: true,
    ...origin,
    ports: await worktrees.freePorts(),
    copied: [],
    state: "creating",
    createdAt: Date.now(),
  });

  try {
    await checkOut(place, row, ["--no-track", "-b", row.branch], row.start);
    if (follows) {
      await place.text(["config", `branch.${row.branch}.remote`, follows.remote]);
      await place.text(["config", `branch.${row.branch}.merge`, follows.ref]);
    }
    if (follows?.name && follows.name !== row.branch) {
      const how = `\`git push ${follows.remote} HEAD:${follows.name}\``;
      const account = `${row.account} You have its branch already, so ${how} updates it from here.`;
      worktrees.change(row, { account });
    }
    if (briefing) worktrees.briefings.put({ id, text: briefing });
    return await furnish(context, row, settings);
  } catch (error) {
    await unmake(context, row);
    throw error;
  }
}

export async function checkOut(
  place: Place,
  row: Worktree,
  flags: string[],
  from: string,
): Promise<void> {
  // Hooks may come from the tree that is checked out, and a fork's is a stranger's code.
  const hooks = row.foreign ? ["-c", `core.hooksPath=${join(row.path, ".git", "none")}`] : [];
  await place.text([...hooks, "worktree", "add", ...flags, "--", row.path, from], { login: true });
}

/** Copies files into a fresh checkout, and readies the command after create. */
export async function furnish(
  { git, worktrees }: Context,
  row: Worktree,
  { copy, afterCreate: line }: WorktreeSettings,
): Promise<Worktree> {
  // On this branch, the project's folder may be missing, or a link to somewhere else.
  if ((await realPathOf(row.cwd)) !== row.cwd) {
    const message = `${relative(row.path, row.cwd)} is a link on that branch.`;
    throw new BosunError("invalid", message, "Start from the top of the repository.");
  }
  await makeFolder(row.cwd);
  if (row.foreign) return worktrees.change(row, { state: "present" });
  const globs = copy.flatMap((glob) => [`:(glob)${glob}`, `:(glob)${glob.replace(/\/$/, "")}/**`]);
  const args = ["ls-files", "-z", "--others", "--", ...globs];
  const names = copy.length > 0 ? await new Place(git, row.project).list(args) : [];
  return worktrees.change(row, {
    state: "present",
    copied: await copyInto(row.project, row.cwd, names),
    command: line ? { when: "afterCreate", line, state: "held", output: "" } : undefined,
  });
}

/** Only for one that was never finished, and so never handed to anyone. */
export async function unmake({ git, worktrees }: Context, row: Worktree): Promise<void> {
  const place = new Place(git, row.repository);
  await place.maybe(["worktree", "remove", "--force", "--force", "--", row.path]);
  await deleteBranchAt(place, row.branch, row.start);
  worktrees.forget(row.id);
}

async function parentFolder(root: string, repository: string): Promise<string> {
  const parent = await makeFolder(join(root, basename(repository)));
  // Else the project would list its own worktrees as changes.
  if (holds(repository + sep, parent) && parent !== repository) {
    const ignore = join(parent, ".gitignore");
    if (!(await exists(ignore))) await writeText(ignore, "*\n");
  }
  return parent;
}

/** A pull request's own name if that is free, so that a plain push updates it. */
async function branchFor(place: Place, follows: Origin["follows"], fresh: string): Promise<string> {
  const name = follows?.name;
  if (!name || name.startsWith("-")) return fresh;
  return (await place.commitOf(`refs/heads/${name}`)) ? fresh : name;
}

function slugOf(title: string): string {
  const plain = title.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[a-z\d]+/g) ?? ["work"])
    .slice(0, 5)
    .join("-")
    .slice(0, 32)
    .replace(/-$/, "");
}
