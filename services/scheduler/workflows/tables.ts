import { collectionTable } from "#runtime/store/migrate.ts";

export const workflowTables = `
  ${collectionTable("workflow_versions")}
  ${collectionTable("workflow_runs")}
  ${collectionTable("workflow_steps")}
  ${collectionTable("workflow_progress")}
  CREATE TABLE workflow_definitions (id TEXT PRIMARY KEY, source TEXT NOT NULL, workflow TEXT NOT NULL);`;
