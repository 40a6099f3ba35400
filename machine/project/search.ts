import { relative, sep } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import type { Hit, Search } from "#contracts/files.ts";
import { contain, holds, secretPaths } from "../contain.ts";
import { type Match, hitOf } from "./hit.ts";
import type { Project } from "./project.ts";
import { findRipgrep, ripgrep } from "./ripgrep.ts";
import { listWithGit, searchWithGit } from "./without-ripgrep.ts";

const searchSeconds = 30;

/** The files that are not ignored: relative, with forward slashes, in no order. */
export async function listFiles(
  project: Project,
  { entries, seconds }: { entries: number; seconds: number },
): Promise<{ paths: string[]; partial: boolean }> {
  const served = await servedIn(project);
  const command = await findRipgrep();
  if (!command) {
    const { paths, partial } = await listWithGit(project, seconds);
    const listed = paths.filter(served).slice(0, entries);
    return { paths: listed, partial: partial || paths.length > entries };
  }
  const paths = new Set<string>();
  const { partial } = await ripgrep(command, project, ["--files", "--null"], {
    separator: "\0",
    seconds,
    take(record) {
      const path = record.slice("./".length);
      if (served(path)) paths.add(path);
      return paths.size < entries;
    },
  });
  return { paths: [...paths], partial };
}

export async function searchFiles(
  project: Project,
  search: Search,
): Promise<{ hits: Hit[]; partial: boolean }> {
  const served = await servedIn(project);
  const command = await findRipgrep();
  const { hits, partial } = await (command
    ? searchWithRipgrep(command, project, search, served)
    : searchWithGit(project, search, searchSeconds));
  const byPath = (first: Hit, second: Hit): number => first.path.localeCompare(second.path);
  const shown = hits.filter(({ path }) => served(path)).slice(0, search.limit);
  return { hits: shown.toSorted(byPath), partial };
}

async function searchWithRipgrep(
  command: string,
  project: Project,
  search: Search,
  served: (path: string) => boolean,
): Promise<{ hits: Hit[]; partial: boolean }> {
  const args = [
    "--json",
    "--crlf",
    // It prints a file's matches only once it has them all.
    `--max-count=${search.limit + 1}`,
    search.matchCase ? "--case-sensitive" : "--ignore-case",
    ...(search.regex ? [] : ["--fixed-strings"]),
    ...(search.wholeWord ? ["--word-regexp"] : []),
    ...search.globs.map((glob) => `--glob=${glob}`),
    "--regexp",
    search.text,
  ];
  const hits = new Map<string, Hit>();
  let finished = false;
  const { partial, stderr } = await ripgrep(command, project, args, {
    separator: "\n",
    seconds: searchSeconds,
    ignored: search.ignored,
    take(record) {
      const { type, data } = JSON.parse(record) as { type: string; data: Match };
      const hit = type === "match" && hitOf(data);
      if (hit && served(hit.path)) hits.set(`${hit.line}:${hit.path}`, hit);
      finished ||= type === "summary";
      return hits.size <= search.limit;
    },
  });
  if (!finished && !partial && !stderr.includes("No files were searched")) {
    const reason =
      (/^error: (.*)/m.exec(stderr) ?? /^rg: (.*)/.exec(stderr))?.[1] ?? "ripgrep failed";
    const hint = "Check the pattern and the globs.";
    throw new BosunError("invalid", `That cannot be searched for: ${reason}.`, hint);
  }
  return { hits: [...hits.values()], partial };
}

/** ripgrep follows no link, so only a secret that really lies in the project can come up. */
async function servedIn({ root, home }: Project): Promise<(path: string) => boolean> {
  await contain(root, ".", home);
  const inside = (await secretPaths(home)).filter((secret) => holds(root, secret));
  const secrets = inside.map((secret) => `${relative(root, secret).replaceAll(sep, "/")}/`);
  return (path) => !secrets.some((secret) => `${path}/`.startsWith(secret));
}
