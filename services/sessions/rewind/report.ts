import type { TurnReport } from "#contracts/checkpoints.ts";
import { pathOf } from "#contracts/places.ts";
import type { Conversation } from "../conversation/state.ts";
import type { Parts } from "../parts.ts";
import { pathsAt } from "../projects/places.ts";

const editing = new Set(["edit", "delete", "move"]);
const harmless = new Set(["read", "search", "think", "fetch", "switch_mode"]);

/** What an agent said that it did to files in a turn. */
export function reportOf(
  { records, launcher }: Pick<Parts, "records" | "launcher">,
  { id: session, cwd, agent, selfName }: Conversation,
  turn: number,
): TurnReport {
  const turns = records.turnsOf(session);
  const start = turns.get(turn).position ?? 0;
  const query = `
    SELECT DISTINCT data ->> 'action' AS action, data ->> 'paths' AS paths FROM items
    WHERE session = ? AND position >= ? AND position < ? AND kind = 'tool'
      AND data ->> 'permission' IS NOT 'denied'`;
  const calls = records.store
    .sql<{ action: string; paths: string }>(query)
    .all(session, start, turns.endOf(start))
    .map(({ action, paths }) => ({ action, paths: JSON.parse(paths) as string[] }));

  const edits = calls.filter(({ action, paths }) => editing.has(action) && paths.length > 0);
  const others = calls.filter(({ action }) => harmless.has(action));
  // An agent that is not in the catalog may act without saying so.
  const isKnown = Object.keys(launcher.quirksOf(agent, selfName)).length > 0;
  return {
    session,
    turn,
    edited: [
      ...new Set(
        edits.flatMap(({ paths }) => paths.map((path) => pathsAt(cwd).resolve(pathOf(cwd), path))),
      ),
    ],
    complete: isKnown && edits.length + others.length === calls.length,
  };
}
