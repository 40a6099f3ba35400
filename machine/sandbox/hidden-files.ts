import { readdir, readlink, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Rule, accessAt } from "./rules.ts";

// Linux drops a mount when its file is replaced from outside, and Git replaces `.git-credentials`
// each time that it uses it. So the sandbox gets a new folder, with each other entry mounted in it.

/** bwrap takes longer for each mount than for the one before. */
const mostEntries = 500;

/** Some of bwrap's mounts, which belong after those of shorter paths. */
export interface Mounts {
  path: string;
  words: string[];
}

/** The read-only folders that hold a hidden file, each made anew without it. */
export async function foldersWithoutHidden(rules: Rule[]): Promise<Mounts[]> {
  const files = rules.filter(({ standIn }) => standIn).map(({ path }) => path);
  const folders = [...new Set(files.map((file) => dirname(file)))].filter(
    (folder) => folder !== "/" && accessAt(rules, folder) === "read",
  );
  const made = folders.map(async (folder) => {
    const entries = await readdir(folder, { withFileTypes: true });
    if (entries.length > mostEntries) return [];
    const mounts = entries.map(async (entry) => {
      const path = join(folder, entry.name);
      if (files.includes(path)) return [];
      if (entry.isSymbolicLink()) return ["--symlink", await readlink(path), path];
      // A mount that has lost its server would stop bwrap.
      await stat(path);
      return ["--ro-bind-try", path, path];
    });
    const shown = await Promise.all(mounts.map((each) => each.catch(() => [])));
    return { path: folder, words: ["--tmpfs", folder, ...shown.flat()] };
  });
  return (await Promise.all(made)).flat();
}

/** Puts a text in a file's place. */
export async function standInAt(path: string, text: string, copy: string): Promise<string[]> {
  await writeFile(copy, text, { mode: 0o600 });
  return ["--ro-bind", copy, path];
}
