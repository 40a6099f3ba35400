import type { Activity, activityFeeds } from "./activity.ts";
import { type Batch, applyBatch } from "./feed.ts";

// How clients read the activity feeds. It needs no schema, and so no zod.

export const activityFeedNames: (keyof typeof activityFeeds)[] = [
  "activity.sessions",
  "activity.workspace",
  "activity.browser",
  "activity.vault",
];

/** Every service's activity, as one list. */
export class MergedActivity {
  readonly #parts = new Map<string, Map<string, Activity>>();
  readonly #answered = new Set<string>();

  apply(feed: string, batch: Batch<Activity>): void {
    const rows = this.#parts.get(feed) ?? new Map<string, Activity>();
    this.#parts.set(feed, rows);
    applyBatch(rows, batch);
    if (!batch.more) this.#answered.add(feed);
  }

  /** Whether every service has answered. */
  get loaded(): boolean {
    return this.#answered.size === activityFeedNames.length;
  }

  /** The oldest first. */
  get rows(): Activity[] {
    const rows = [...this.#parts.values()].flatMap((part) => [...part.values()]);
    return rows.sort((a, b) => a.startedAt - b.startedAt);
  }
}

export function isHousekeeping({ by }: Activity): boolean {
  return by === "bosun";
}

/** For reading only. A program's words are quoted wherever it could be unclear where one ends. */
export function commandLineOf({ kind, argv }: Activity): string {
  if (kind === "reported") return argv.join(" ");
  return argv.map((word) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word))).join(" ");
}

export function durationOf({ startedAt, endedAt = Date.now() }: Activity): string {
  const milliseconds = Math.max(endedAt - startedAt, 0);
  const seconds = Math.floor(milliseconds / 1000);
  if (seconds < 1) return `${Math.round(milliseconds)} ms`;
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}
