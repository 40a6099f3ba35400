import type { Migrations } from "#runtime/store/migrate.ts";
import { taskTables } from "./tasks/tables.ts";
import { workflowTables } from "./workflows/tables.ts";

export const migrations: Migrations = [taskTables + workflowTables];
