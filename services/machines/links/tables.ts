import { collectionTable } from "#runtime/store/migrate.ts";

export const linkTables = collectionTable("forwards");
