import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import Sqlite from "./sqlite.ts";

function open() {
  const root = mkdtempSync(join(tmpdir(), "sqlite-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "live"));
  const database = new Sqlite(join(root, "live", "a.db"));
  database.pragma("journal_mode = WAL");
  database.exec("CREATE TABLE t (a PRIMARY KEY)");
  return { root, database, insert: database.prepare("INSERT INTO t VALUES (?)") };
}

test("a statement that has failed works the next time, and does not keep the file open", () => {
  const { database, insert } = open();
  insert.run(1);
  expect(() => insert.run(1)).toThrow("UNIQUE");
  expect(insert.run(2)).toMatchObject({ changes: 1 });
  expect(() => insert.run(2)).toThrow("UNIQUE");
  database.close();
});

test("the files of a killed process hold what it committed, and nothing else", () => {
  const { root, database, insert } = open();
  database.transaction(() => insert.run(1))();
  database.transaction(() => {
    insert.run(2);
    cpSync(join(root, "live"), join(root, "left"), { recursive: true });
  })();
  database.close();
  const again = new Sqlite(join(root, "left", "a.db"));
  expect(again.prepare("SELECT a FROM t").pluck().all()).toEqual([1]);
  again.close();
});
