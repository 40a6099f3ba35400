import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { findHome } from "#runtime/home.ts";
import type { Environment } from "./find.ts";
import type { Git } from "./git.ts";

/** Ignored outside a repository, where there is seldom a `.gitignore` to say so. */
const generated = ["node_modules/", "__pycache__/", "venv/", ".venv/"];

const standIns = new Map<string, Promise<string>>();

/** Those of the paths, relative to the root, that Git ignores there, or would in a repository. */
export async function ignoredAmong(git: Git, root: string, paths: string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const ask = async (
    about: string[],
    flags: string[],
    env?: Environment,
  ): Promise<Set<string> | undefined> => {
    // The dot keeps a name that begins with a colon from being read as a pathspec's magic.
    const input = about.map((path) => `./${path}\0`).join("");
    const args = ["check-ignore", "-z", "--stdin", ...flags];
    const { code, stdout } = await git.attempt(root, args, { input, env, bytes: 2 ** 26 });
    const named = stdout.toString().split("\0").slice(0, -1);
    return code === 0 || code === 1 ? new Set(named.map((path) => path.slice(2))) : undefined;
  };

  const matching = await ask([".", ...paths], ["--no-index"]);
  // A folder that some outer repository ignores as a whole is no part of that repository.
  if (!matching || matching.has(".")) {
    const env = { GIT_DIR: await emptyRepository(), GIT_WORK_TREE: root };
    return (await ask(paths, ["--no-index"], env)) ?? new Set();
  }
  // What is tracked is not ignored. Each path costs a pass over the index, so this comes second.
  return (matching.size > 0 && (await ask([...matching], []))) || matching;
}

/** The files under the root that a rule matches, but that are not ignored because Git tracks them. */
export async function trackedDespiteRules(git: Git, root: string): Promise<string[]> {
  const args = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
  const { stdout } = await git.attempt(root, args, { bytes: 2 ** 26 });
  return stdout.toString().split("\0").slice(0, -1);
}

/** A file of further rules, if the folder is no part of a repository. */
export async function rulesOutsideRepository(git: Git, root: string): Promise<string | undefined> {
  const { code } = await git.attempt(root, ["check-ignore", "--quiet", "--no-index", "."]);
  return code === 1 ? undefined : join(await emptyRepository(), "info", "exclude");
}

/** Git applies ignore rules only on behalf of a repository. This is the least that passes for one. */
function emptyRepository(): Promise<string> {
  const folder = join(findHome().private, "no-repository");
  const made = standIns.get(folder) ?? makeEmptyRepository(folder);
  standIns.set(folder, made);
  return made;
}

async function makeEmptyRepository(folder: string): Promise<string> {
  for (const name of ["objects", "refs", "info"])
    await mkdir(join(folder, name), { recursive: true, mode: 0o700 });
  await writeFile(join(folder, "HEAD"), "ref: refs/heads/main\n");
  await writeFile(join(folder, "info", "exclude"), generated.join("\n"));
  return folder;
}
