import { randomUUID } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { findProgram, foldersOf, usualFolders } from "../find.ts";
import { rulesOutsideRepository, trackedDespiteRules } from "../ignored.ts";
import { ownEnvironment } from "../login-environment.ts";
import { startProgram } from "../run.ts";
import type { Project } from "./project.ts";

/** One record holds a whole line, and a line can be a whole file. */
const longestRecord = 2 ** 26;

interface Reading {
  separator: string;
  seconds: number;
  /** Also in ignored files. */
  ignored?: boolean;
  /** Returns whether it wants more. A file's records may come twice. */
  take(record: string): boolean;
}

interface Outcome {
  partial: boolean;
  stderr: string;
}

/** Bosun's own. An outpost may have none, and then takes its machine's, if there is one. */
export async function findRipgrep(): Promise<string | undefined> {
  const { rgPath } = await import("@vscode/ripgrep");
  return (
    rgPath ?? findProgram("rg", [...foldersOf(ownEnvironment().PATH), ...(await usualFolders())])
  );
}

/** Runs ripgrep over the files that the tree shows. */
export async function ripgrep(
  command: string,
  { root, git, home }: Project,
  args: string[],
  reading: Reading,
): Promise<Outcome> {
  const until = Date.now() + reading.seconds * 1000;
  const pass = (...flags: string[]): Promise<Outcome> =>
    run(command, root, [...args, ...flags], reading, until);
  if (reading.ignored) return pass("--no-ignore");
  const rules = await rulesOutsideRepository(git, root);
  if (rules) return pass("--no-require-git", "--no-ignore-parent", `--ignore-file=${rules}`);

  // ripgrep does not know what Git tracks, so those that a rule matches get a pass of their own.
  // Given as arguments, they would be read through links, and whatever the globs say.
  const [first, tracked] = await Promise.all([pass(), trackedDespiteRules(git, root)]);
  if (first.partial || tracked.length === 0) return first;
  const only = join(home.private, `search-${randomUUID()}.ignore`);
  try {
    await writeFile(only, rulesForOnly(tracked));
    const { partial } = await pass("--no-ignore-vcs", `--ignore-file=${only}`);
    return { ...first, partial };
  } finally {
    await rm(only, { force: true });
  }
}

/** Rules that ignore all but these files and the folders above them. */
function rulesForOnly(files: string[]): string {
  const kept = new Set<string>();
  for (const file of files) {
    for (let path = file; path && !kept.has(path);) {
      kept.add(path);
      path = path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);
    }
  }
  const literal = (path: string): string =>
    path.replace(/[\\*?[\]{} ]/g, "\\$&").replace(/[\r\n]/g, "?");
  return ["*", ...[...kept].map((path) => `!/${literal(path)}`)].join("\n");
}

async function run(
  command: string,
  root: string,
  args: string[],
  { separator, take }: Reading,
  until: number,
): Promise<Outcome> {
  const { child, ended, end } = startProgram({
    command,
    args: [...args, "--no-config", "--hidden", "--path-separator=/", "--glob=!.git", "."],
    cwd: root,
    env: ownEnvironment(),
  });

  const outcome = { partial: false, stderr: "" };
  const stop = (): void => {
    outcome.partial = true;
    child.stdout.destroy();
    void end();
  };
  let unfinished = "";
  child.stdin.end();
  child.stderr
    .setEncoding("utf8")
    .on("data", (text: string) => (outcome.stderr = outcome.stderr.slice(-2000) + text));
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    const records = text.split(separator);
    records[0] = unfinished + records[0];
    unfinished = records.pop() ?? "";
    if (!outcome.partial && (!records.every(take) || unfinished.length > longestRecord)) stop();
  });
  const deadline = setTimeout(stop, Math.max(0, until - Date.now()));
  await ended;
  clearTimeout(deadline);
  return outcome;
}
