import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { namesOf } from "#contracts/capsules.ts";
import type { Checkout } from "../git/checkout.ts";
import { type History, type Manifest, refName, remoteUrl } from "./manifest.ts";

/** Entries of an index or a tree as `MODE ID`, by path. */
export type Entries = Map<string, string>;

export interface Position {
  branch?: string;
  head?: string;
}

export async function positionOf(checkout: Checkout): Promise<Position> {
  const both = ["rev-parse", "HEAD^{commit}", "--symbolic-full-name", "HEAD", "--"];
  const answer = await checkout.look(both).catch(() => "");
  const found = /^(\w+)\n(?:HEAD|refs\/heads\/(.+))\n--$/.exec(answer);
  if (found) return { branch: found[2], head: found[1] };
  // One Git cannot say both of a branch with no commit, or beside a ref that is called HEAD.
  const [ref, head] = await Promise.all([
    checkout.ask(["symbolic-ref", "--quiet", "HEAD"]),
    checkout.commitOf("HEAD"),
  ]);
  return { branch: ref?.replace(/^refs\/heads\//, ""), head };
}

/** Reads `ls-tree -r -z` or `ls-files --stage -z`. */
export function parseEntries(listing: string): Entries {
  const rows = listing.matchAll(/(\d+) (?:[a-z]+ )?([\da-f]{40})(?: \d)?\t([^\0]*)\0/g);
  return new Map([...rows].map(([, mode, id, path = ""]) => [path, `${mode} ${id}`]));
}

/** The files whose edits Git was told to overlook, which is how local passwords are often kept. */
export async function overlookedIn(checkout: Checkout): Promise<Set<string>> {
  const rows = (await checkout.look(["ls-files", "-v", "-z"])).split("\0");
  return new Set(rows.flatMap((row) => (/^[Sa-z] /.test(row) ? row.slice(2) : [])));
}

/** Work that would be lost with this folder, and that no capsule holds. A worktree owns none. */
export async function otherWorkIn(checkout: Checkout): Promise<Manifest["warnings"]> {
  if (checkout.gitFolder !== checkout.commonFolder) return [];
  const format = "--format=%(objectname) %(refname) %(worktreepath)";
  const listed = await checkout.look(["for-each-ref", format, "refs/heads", "refs/stash"]);
  const refs = listed.split("\n").map((line) => line.split(" "));
  const stash = refs.some(([, ref]) => ref === "refs/stash");
  const idle = refs.filter(([, ref, worktree]) => ref?.startsWith("refs/heads/") && !worktree);
  const walk = ["rev-list", "--ignore-missing", "--branches", "--not", "--remotes", "HEAD", "--"];
  const unpushed = new Set(idle.length > 0 ? (await checkout.look(walk)).split("\n") : []);
  const names = idle.flatMap(([tip = "", ref = ""]) =>
    unpushed.has(tip) ? ref.slice("refs/heads/".length) : [],
  );
  const warnings: Manifest["warnings"] = [];
  if (names.length > 0) warnings.push({ kind: "branches", path: namesOf(names) });
  if (stash) warnings.push({ kind: "stash", path: "refs/stash" });
  return warnings;
}

/** A submodule's entry names a commit of another repository, and so has none. */
export function blobOf(entry: string | undefined): string | undefined {
  return entry && !entry.startsWith("160000") ? entry.slice(-40) : undefined;
}

/** For `update-index -z --index-info`. Removals go first, as a file may take a folder's place. */
export function indexInfoOf(changes: { path: string; is: string }[]): string {
  return changes
    .toSorted((one, other) => one.is.length - other.is.length)
    .map(({ path, is }) => `${is || `0 ${"0".repeat(40)}`}\t${path}\0`)
    .join("");
}

/** Where a repository stands. Nothing in it is written. */
export async function readHistory(checkout: Checkout): Promise<History> {
  const { branch, head } = await positionOf(checkout);
  const committed = head ?? (await checkout.emptyTree());
  const compare = ["diff-index", "--cached", "-z", "--no-renames", "--ita-invisible-in-index"];
  const [changes, unpushed, shallow, origin] = await Promise.all([
    checkout.look([...compare, "--ignore-submodules=none", committed, "--"]),
    head ? checkout.look(["rev-list", "--count", head, "--not", "--remotes", "--"]) : 0,
    readFile(join(checkout.commonFolder, "shallow"), "utf8").catch(() => ""),
    originOf(checkout, branch),
  ]);
  const entryOf = (mode = "", id = ""): string => (Number(mode) ? `${mode} ${id}` : "");
  const staged = [...changes.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/g)].map(
    ([, oldMode, newMode, oldId, newId, path = ""]) => ({
      path,
      was: entryOf(oldMode, oldId),
      is: entryOf(newMode, newId),
    }),
  );
  const ends = shallow.split("\n").filter(Boolean);
  return { branch, head, unpushed: Number(unpushed), staged, shallow: ends, ...origin };
}

/** The branch's remote, without any password in its address. */
async function originOf(
  checkout: Checkout,
  branch: string | undefined,
): Promise<Pick<History, "remote" | "upstream">> {
  const { config } = checkout;
  const name = config.get(`branch.${branch}.remote`) ?? "origin";
  const url = config.get(`remote.${name}.url`)?.replace(/^https:\/\/[^/]*@/, "https://");
  if (!url || !remoteUrl.safeParse(url).success || !refName.safeParse(name).success) return {};
  const tracked = config.get(`branch.${branch}.merge`)?.replace(/^refs\/heads\//, "");
  const tip = tracked && (await checkout.commitOf(`refs/remotes/${name}/${tracked}`));
  const commit =
    tip && (await checkout.commitOf("HEAD")) && (await checkout.ask(["merge-base", "HEAD", tip]));
  return {
    remote: { name, url },
    upstream: tracked && commit ? { branch: tracked, commit } : undefined,
  };
}
