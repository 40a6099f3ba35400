import { type Migrations, collectionTable } from "#runtime/store/migrate.ts";

export const migrations: Migrations = [
  `${collectionTable("actions")}
   ${collectionTable("crashes")}
   CREATE TABLE contexts (owner TEXT PRIMARY KEY, data TEXT NOT NULL);`,
];
