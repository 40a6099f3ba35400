import { dirname } from "node:path";
import { holds } from "../contain.ts";

export type Access = "write" | "read" | "hide";

/** What a confined program may do at a real path, and below it. Elsewhere it may only read. */
export interface Rule {
  path: string;
  access: Access;
  /** Set if what is hidden is one file. */
  standIn?: StandIn;
}

/** What is shown in the place of a hidden file. */
export interface StandIn {
  text: string;
  /** It tells the file's reader of a copy, where the system cannot put one in its place. */
  variable?: string;
}

/** All that a system's sandbox is told. */
export interface Plan {
  /** As `settle` gives them. */
  rules: Rule[];
  /** For a worktree: its repository's common folder, where that is read-only. */
  common?: string;
  /** A new, empty folder. */
  temp: string;
  /** Whether it may open Unix sockets. */
  sockets: boolean;
}

function ruleAt(settled: Rule[], path: string): Rule | undefined {
  return settled.findLast((rule) => holds(rule.path, path));
}

export function accessAt(settled: Rule[], path: string): Access {
  return ruleAt(settled, path)?.access ?? "read";
}

/**
 * Orders rules so that each overrides those before it: the deeper wins, and for one path the last
 * given. A path with a rule cannot be renamed. So that a protected one cannot be moved aside with
 * its parent either, each writable folder on the way to it gets a rule too.
 */
export function settle(rules: Rule[]): Rule[] {
  const byPath = new Map(rules.map((rule) => [rule.path, rule]));
  const settled: Rule[] = [];
  for (const rule of [...byPath.values()].toSorted((a, b) => a.path.length - b.path.length)) {
    const around = ruleAt(settled, rule.path);
    if (rule.access === (around?.access ?? "read")) continue;
    const way: Rule[] = [];
    if (around?.access === "write") {
      for (let path = dirname(rule.path); path !== around.path; path = dirname(path))
        way.unshift({ path, access: "write" });
    }
    settled.push(...way, rule);
  }
  return settled;
}
