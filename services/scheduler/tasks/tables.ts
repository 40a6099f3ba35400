import { collectionTable } from "#runtime/store/migrate.ts";

export const taskTables = `
  ${collectionTable("tasks")}
  ${collectionTable("task_rows")}
  ALTER TABLE task_rows ADD COLUMN due INTEGER AS (data ->> 'dueAt');
  ALTER TABLE task_rows ADD COLUMN name TEXT AS (data ->> 'name');
  CREATE INDEX task_rows_by_due ON task_rows (due) WHERE due IS NOT NULL;
  CREATE INDEX task_rows_by_name ON task_rows (name);
  ALTER TABLE tasks ADD COLUMN session TEXT AS (data ->> 'session');
  CREATE INDEX tasks_by_session ON tasks (session) WHERE session IS NOT NULL;
  ${collectionTable("task_requests")}
  CREATE TABLE task_approvals (request TEXT PRIMARY KEY, task TEXT NOT NULL, run_now INTEGER NOT NULL);
  CREATE TABLE task_secrets (task TEXT PRIMARY KEY, digest TEXT NOT NULL);
  CREATE TABLE task_runs (run TEXT PRIMARY KEY, definition TEXT NOT NULL, payload TEXT);
  CREATE TABLE claims (task TEXT NOT NULL, due INTEGER NOT NULL, PRIMARY KEY (task, due)) WITHOUT ROWID;`;
