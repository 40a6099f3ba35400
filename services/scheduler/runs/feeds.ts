import type { Run } from "#contracts/runs.ts";
import { type FeedSource, type StoredChange, pageOf } from "#runtime/feeds/source.ts";
import type { Service } from "#runtime/service.ts";
import type { RunRecords } from "./records.ts";

interface View {
  /** The column that its scope names. */
  by?: "id" | "task";
  /** SQL for the rows that a new follower starts with. `:scope` is in reach. */
  first: string;
  /** A run that fails this reads as removed. */
  holds?(run: Run): boolean;
}

function latest(among: string): string {
  const rowids = `SELECT rowid FROM runs WHERE data IS NOT NULL AND ${among}`;
  return `rowid IN (
    SELECT * FROM (${rowids} ORDER BY rowid DESC LIMIT 200)
    UNION ${rowids} AND open UNION ${rowids} AND attention)`;
}

const views = {
  "runs.list": { first: latest("TRUE") },
  "runs.ofTask": { by: "task", first: latest("task = :scope") },
  "runs.one": { by: "id", first: "id = :scope AND data IS NOT NULL" },
  "runs.news": {
    first: "attention",
    holds: (run) => run.attention || (run.notify === "always" && run.status === "completed"),
  },
} as const satisfies Record<string, View>;

function sourceOf(records: RunRecords, { by, first, holds }: View): FeedSource<Run> {
  const { store } = records;
  return {
    attach: (emit) =>
      records.listen((run, erased) => {
        const change = erased || holds?.(run) === false ? { remove: run.id } : { put: run };
        store.afterCommit(() => emit(() => JSON.stringify(change), (by && run[by]) ?? ""));
      }),
    read(scope, after) {
      // A tombstone has lost its task, so every scope is told of it.
      const within = by ? `(${by} = :scope OR data IS NULL)` : "TRUE";
      const where = after === undefined ? first : `revision > :after AND ${within}`;
      const query = `SELECT id, revision, data FROM runs WHERE ${where} ORDER BY revision`;
      const page = pageOf<Run>(store.sql<StoredChange>(query).iterate({ scope, after }));
      const changes = page.changes.map((change) =>
        "put" in change && holds?.(change.put) === false ? { remove: change.put.id } : change,
      );
      return { ...page, changes };
    },
  };
}

export function serveRunFeeds(service: Service, records: RunRecords): void {
  for (const name of Object.keys(views) as (keyof typeof views)[])
    service.feeds.serve(name, sourceOf(records, views[name]));
}
