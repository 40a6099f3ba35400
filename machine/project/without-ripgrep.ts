// Git lists and searches files on a machine that has no ripgrep and is not of the host's kind.

import { dirname } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import type { Hit, Search } from "#contracts/files.ts";
import { rulesOutsideRepository } from "../ignored.ts";
import type { ScopedOutcome } from "../scoped.ts";
import { type Match, hitOf } from "./hit.ts";
import type { Project } from "./project.ts";

// Git tells where the matches lie only by colouring them.
const [matchBegins, matchEnds] = ["\x1b[1m", "\x1b[m"];
const colours = ["filename", "lineNumber", "separator", "selected"]
  .map((part) => `color.grep.${part}=normal`)
  .concat("color.grep.match=bold", "grep.column=false", "grep.fullName=false")
  .flatMap((setting) => ["-c", setting]);

const grep = ["grep", "-z", "-n", "-I", "--color=always", "--untracked", "--no-recurse-submodules"];

async function ask(
  { git, root }: Project,
  args: string[],
  seconds: number,
): Promise<ScopedOutcome> {
  const rules = await rulesOutsideRepository(git, root);
  const env = rules ? { GIT_DIR: dirname(dirname(rules)), GIT_WORK_TREE: root } : undefined;
  return git.attempt(root, args, { env, seconds, bytes: 2 ** 25 });
}

export async function listWithGit(
  project: Project,
  seconds: number,
): Promise<{ paths: string[]; partial: boolean }> {
  const args = ["ls-files", "-z", "-t", "--cached", "--deleted", "--others", "--exclude-standard"];
  const { stdout, cutShort } = await ask(project, args, seconds);
  const paths = new Set<string>();
  // A deleted file is listed as tracked, and then again as removed. A repository ends in a slash.
  for (const entry of stdout.toString().split("\0").slice(0, -1))
    if (!entry.endsWith("/")) paths[entry.startsWith("R") ? "delete" : "add"](entry.slice(2));
  return { paths: [...paths], partial: cutShort !== undefined };
}

export async function searchWithGit(
  project: Project,
  search: Search,
  seconds: number,
): Promise<{ hits: Hit[]; partial: boolean }> {
  const args = [
    ...colours,
    ...grep,
    search.ignored ? "--no-exclude-standard" : "--exclude-standard",
    search.regex ? "--perl-regexp" : "--fixed-strings",
    ...(search.matchCase ? [] : ["--ignore-case"]),
    ...(search.wholeWord ? ["--word-regexp"] : []),
    "-e",
    search.text,
    "--",
    ...search.globs.flatMap(pathspecsOf),
  ];
  const { code, stdout, stderr, cutShort } = await ask(project, args, seconds);
  if (code !== 0 && code !== 1 && !cutShort) {
    const reason = stderr.trim().replace(/^fatal: /, "");
    const hint = "Check the pattern and the globs, or install ripgrep on that machine.";
    throw new BosunError("invalid", `That cannot be searched for: ${reason}.`, hint);
  }
  const hits: Hit[] = [];
  const lines = stdout.toString().matchAll(/([^\0]+)\0(\d+)\0([^\n]*)\n/g);
  for (const [, path = "", line, coloured = ""] of lines) {
    if (hits.length > search.limit) break;
    hits.push(hitOf({ path: { text: `./${path}` }, line_number: Number(line), ...read(coloured) }));
  }
  return { hits, partial: cutShort !== undefined || hits.length > search.limit };
}

/** As in an ignore file, a glob with no slash inside it matches at any depth, and folders too. */
function pathspecsOf(given: string): string[] {
  const magic = given.startsWith("!") ? ":(glob,exclude)" : ":(glob)";
  const glob = given.replace(/^!/, "").replace(/\/$/, "");
  const anchored = glob.includes("/") ? glob.replace(/^\//, "") : `**/${glob}`;
  return [magic + anchored, `${magic + anchored}/**`];
}

function read(coloured: string): Pick<Match, "lines" | "submatches"> {
  const [lead = "", ...parts] = coloured.split(matchBegins);
  let text = lead;
  let end = Buffer.byteLength(text);
  const submatches = parts.map((part) => {
    const [match = "", ...rest] = part.split(matchEnds);
    const range = { start: end, end: end + Buffer.byteLength(match) };
    text += match + rest.join("");
    end = range.end + Buffer.byteLength(rest.join(""));
    return range;
  });
  return { lines: { text: `${text}\n` }, submatches };
}
