import { realpathSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { BosunError } from "#contracts/errors.ts";
import type { Service } from "#runtime/service.ts";

/**
 * Makes this the only scheduler on its database, so that no two drive one run. The system releases
 * the lock when the process dies. Claims keep an occurrence single even where locks fail.
 */
export function becomeSole(service: Service): void {
  const database = realpathSync(join(service.home.private, "scheduler.db"));
  const lock = new Sqlite(`${database}.lock`, { timeout: 1000 });
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError) || error.code !== "SQLITE_BUSY") throw error;
    const hint = "It goes on running the tasks. Stop it before you start this one.";
    throw new BosunError("failed", `Another scheduler is using ${database}.`, hint);
  }
  service.onStop(() => lock.close());
}
