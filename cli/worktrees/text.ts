import type { Output } from "#contracts/index.ts";
import type { Removed } from "#contracts/worktrees.ts";
import { shownPlace } from "../places.ts";
import { table } from "../text/table.ts";

type Listed = Output<"worktrees.list">[number];

export function describeWorktrees(rows: Listed[]): string {
  if (rows.length === 0) return "No worktrees. `bosun run --worktree` makes one.";
  const cells = rows.map((row) => [
    shownPlace(row.path),
    row.standing?.branch ?? row.branch,
    row.state === "present" ? `${row.ports.first}-${row.ports.last}` : "",
    stateOf(row),
  ]);
  const conflicts = conflictsOf(rows).map(describeConflict);
  return [table([["PATH", "BRANCH", "PORTS", "STATE"], ...cells]), ...conflicts].join("\n\n");
}

function stateOf({ saved, standing, command }: Listed): string {
  if (!standing) return `removed; its work is saved as ${saved}`;
  if (standing.missing) return "its folder is gone";
  const facts = [
    command &&
      command.state !== "done" &&
      `\`${command.line}\` ${command.summary ?? `is ${command.state}`}`,
    standing.ahead > 0 && `${standing.ahead} ahead`,
    standing.uncommitted > 0 && `${standing.uncommitted} uncommitted`,
    standing.problem,
  ];
  return facts.filter(Boolean).join(", ") || "no changes";
}

export interface Conflict {
  worktrees: [string, string];
  files: string[];
}

/** Each pair once. */
export function conflictsOf(rows: Listed[]): Conflict[] {
  return rows.flatMap(({ path, standing }, index) =>
    (standing?.conflicts ?? []).flatMap(({ worktree, files }): Conflict[] => {
      const other = rows.slice(index + 1).find(({ id }) => id === worktree);
      return other ? [{ worktrees: [shownPlace(path), shownPlace(other.path)], files }] : [];
    }),
  );
}

export function describeConflict({ worktrees, files }: Conflict): string {
  return [`${worktrees.join(" and ")} would conflict in:`, ...files].join("\n  ");
}

export function describeRemoval({ path, saved, keptBranch }: Removed): string {
  const lines = [
    `Removed ${path}.`,
    saved.length > 0 &&
      `Its work is saved as ${saved.join(" and ")}. \`bosun worktrees restore\` brings it back.`,
    keptBranch && `The branch ${keptBranch} stays.`,
  ];
  return lines.filter(Boolean).join("\n");
}
