import type { Migrations } from "#runtime/store/migrate.ts";
import { machineTables } from "./list/tables.ts";
import { linkTables } from "./links/tables.ts";

export const migrations: Migrations = [machineTables + linkTables];
