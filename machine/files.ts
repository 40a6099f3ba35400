import { readdir, readlink, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { BosunError } from "#contracts/errors.ts";

/** With the home folder for a leading `~`. */
export function fromHome(named: string): string {
  return named.replace(/^~(?=$|[\\/])/, () => homedir());
}

/** The real path of a folder that a user named, with `~` for their home. */
export async function realFolder(named: string): Promise<string> {
  const path = fromHome(named);
  if (!isAbsolute(path)) {
    throw new BosunError(
      "invalid",
      `${named} is not an absolute path.`,
      "Give the folder's whole path.",
    );
  }
  const real = await realpath(path).catch((error) => refuse(path, error));
  if (!(await isFolder(real)))
    throw new BosunError("invalid", `${path} is not a folder.`, "Choose the folder that holds it.");
  return real;
}

/** Where a write to a path would land, even if the file or its folders do not exist yet. */
export async function realPathOf(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || dirname(path) === path) throw error;
  }
  const folder = await realPathOf(dirname(path));
  // A link to a file that does not exist yet still decides where that file is made.
  const target = await readlink(path).catch(() => undefined);
  if (target === undefined) return join(folder, basename(path));
  return realPathOf(isAbsolute(target) ? target : `${folder}${sep}${target}`);
}

/** The names of the folders in a folder, and of the links that lead to one. */
export async function foldersIn(path: string): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true }).catch((error) =>
    refuse(path, error),
  );
  const names = entries.map(async (entry) => {
    const leadsToFolder =
      entry.isDirectory() || (entry.isSymbolicLink() && (await isFolder(join(path, entry.name))));
    return leadsToFolder ? [entry.name] : [];
  });
  return (await Promise.all(names)).flat();
}

function isFolder(path: string): Promise<boolean> {
  return stat(path).then(
    (found) => found.isDirectory(),
    () => false,
  );
}

function refuse(path: string, error: NodeJS.ErrnoException): never {
  if (error.code === "ENOENT" || error.code === "ENOTDIR") {
    throw new BosunError(
      "not_found",
      `The folder ${path} does not exist.`,
      "Create it, or choose another.",
    );
  }
  throw new BosunError(
    "failed",
    `The folder ${path} cannot be read (${error.code}).`,
    "Check its permissions, or choose another.",
  );
}
