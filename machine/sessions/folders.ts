import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import { byName } from "#contracts/name-order.ts";
import { errand } from "../errand.ts";
import { foldersIn, realFolder, realPathOf } from "../files.ts";
import { exists, mayBeInWorktree } from "../worktree-files.ts";

export const findFolder = errand<string, string>("sessions.findFolder", realFolder);

export const findPath = errand<string, string>("sessions.findPath", realPathOf);

export const isThere = errand<string, boolean>("sessions.isThere", exists);

/** Gives a folder's real path if it may be in a worktree. */
export const findIfNearWorktree = errand<string, string | null>(
  "sessions.findIfNearWorktree",
  async (named) => {
    const folder = await realFolder(named);
    return (await mayBeInWorktree(folder)) ? folder : null;
  },
);

export const browseFolder = errand("sessions.browseFolder", async (named: string) => {
  const path = await realFolder(named);
  const names = (await foldersIn(path)).toSorted(byName);
  const parent = dirname(path) === path ? undefined : dirname(path);
  return { path, parent, folders: names.map((name) => ({ name, path: join(path, name) })) };
});

/** Refuses a name that is taken, so that nobody mistakes an old folder for an empty one. */
export const createFolder = errand<{ parent: string; name: string }, string>(
  "sessions.createFolder",
  async ({ parent, name }) => {
    const path = join(await realFolder(parent), name);
    await mkdir(path).catch(({ code }: NodeJS.ErrnoException) => {
      if (code === "EEXIST")
        throw new BosunError("conflict", `${path} already exists.`, "Pick another name.");
      const hint = "Check the name and the permissions of its parent.";
      throw new BosunError("failed", `The folder ${path} cannot be created (${code}).`, hint);
    });
    return path;
  },
);
