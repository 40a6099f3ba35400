import { collectionTable } from "#runtime/store/migrate.ts";

export const runTables = `
  ${collectionTable("runs")}
  ALTER TABLE runs ADD COLUMN task TEXT AS (data ->> 'task');
  ALTER TABLE runs ADD COLUMN attention INTEGER AS (data ->> 'attention');
  ALTER TABLE runs ADD COLUMN ended INTEGER AS (data ->> 'endedAt');
  ALTER TABLE runs ADD COLUMN open INTEGER AS (data IS NOT NULL AND ended IS NULL);
  CREATE INDEX runs_by_task ON runs (task);
  CREATE INDEX runs_by_task_and_end ON runs (task, ended);
  CREATE INDEX runs_by_end ON runs (ended);
  CREATE INDEX open_runs ON runs (task) WHERE open;
  CREATE INDEX runs_for_attention ON runs (task) WHERE attention;
  CREATE TABLE run_worktrees (run TEXT PRIMARY KEY);
  CREATE TABLE carryings (run TEXT NOT NULL, key TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (run, key));`;
