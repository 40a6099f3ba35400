import { collectionTable } from "#runtime/store/migrate.ts";

export const peopleTables = `
  ${collectionTable("profiles")}
  ${collectionTable("bookmarks")}
  ${collectionTable("downloads")}
  CREATE TABLE visits (scope TEXT NOT NULL, at INTEGER NOT NULL, url TEXT NOT NULL, title TEXT NOT NULL);
  CREATE INDEX visits_by_scope ON visits (scope);`;
