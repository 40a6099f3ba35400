import type { Migrations } from "#runtime/store/migrate.ts";
import { browserTables } from "./tabs/tables.ts";

export const migrations: Migrations = [browserTables];
