import type { Receipts } from "../receipts/receipts.ts";
import { describeEdit } from "../resources/editing.ts";
import type { Change } from "./replica.ts";

const mostListed = 50;

/** One receipt for each change that came from another device, or one for a great many. */
export function recordChanges(receipts: Receipts, changes: Change[]): void {
  if (changes.length > mostListed) {
    const added = changes.filter(({ before }) => !before).length;
    const deleted = changes.filter(({ after }) => !after).length;
    const summary = `Received: ${added} added, ${changes.length - added - deleted} changed, ${deleted} deleted`;
    receipts.record({ act: "synced", summary, by: "sync", resources: changes.map(idOf) });
  }
  for (const change of changes) {
    const told = { by: `sync, from ${change.by}`, resources: [idOf(change)] };
    if (changes.length <= mostListed)
      receipts.record({ act: "synced", summary: summaryOf(change), ...told });
    const { before, after } = change;
    for (const key of before?.agentKeys ?? []) {
      if (after?.agentKeys.includes(key)) continue;
      const summary = `Stopped giving ${key.field} of ${before?.label} to ${key.agent}`;
      receipts.record({ act: "revoked", summary, ...told });
    }
  }
}

function idOf({ before, after }: Change): string {
  return (after ?? before)!.id;
}

function summaryOf({ before, after }: Change): string {
  if (before && after) return describeEdit(before, after);
  return after ? `Added ${after.label} (access: ${after.access})` : `Deleted ${before?.label}`;
}
