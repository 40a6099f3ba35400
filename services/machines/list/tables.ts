import { collectionTable } from "#runtime/store/migrate.ts";

export const machineTables = ["machines", "checks", "host_keys"].map(collectionTable).join("");
