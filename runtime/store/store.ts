import { dirname } from "node:path";
import Sqlite, { type Database, type Statement } from "better-sqlite3";
import { diskFull, freeBytes, isDiskFull, leastRoom } from "../disk.ts";
import { type Migrations, migrate, runtimeMigrations } from "./migrate.ts";

/**
 * Revisions may be published before they are committed. Each start skips past any that a crash
 * could have lost, so that what is redone is news to every follower.
 */
const revisionsSkippedAtStart = 2 ** 24;

/** Left to SQLite, a checkpoint runs inside the largest commits, just when someone is waiting. */
const checkpointMilliseconds = 10_000;

export interface CommitOptions {
  /** Sync to disk, so that it survives a power cut and not only a crash. */
  durable?: boolean;
}

/** A service's one database, and its revision counter. */
export class Store {
  readonly epoch: string;
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();
  readonly #transact: (change: () => unknown) => unknown;
  #revision: number;
  #checkpoint: NodeJS.Timeout | undefined;
  readonly #effects: (() => void)[] = [];
  #effectsRun = 0;

  constructor(file: string, migrations: Migrations) {
    this.#database = new Sqlite(file);
    this.#database.pragma("page_size = 16384");
    this.#database.pragma("journal_mode = WAL");
    this.#database.pragma("wal_autocheckpoint = 0");
    // Zeroes what is deleted wherever that costs no further write, so that no backup holds it.
    this.#database.pragma("secure_delete = FAST");
    // The system caches the file too, and fresh pages here cost more than they save.
    this.#database.pragma("cache_size = -2048");
    this.#database.pragma(`journal_size_limit = ${16 * 2 ** 20}`);
    migrate(this.#database, { runtime: runtimeMigrations, service: migrations });

    const clock = this.sql<{ epoch: string; revision: number }>(
      "UPDATE clock SET revision = revision + ? RETURNING *",
    ).get(revisionsSkippedAtStart);
    if (!clock) throw new Error(`${file} has lost its clock`);
    this.epoch = clock.epoch;
    this.#revision = clock.revision;

    // Immediate, so that what a change reads still holds as it writes, even with a second writer.
    this.#transact = this.#database.transaction((change: () => unknown) => {
      const result = change();
      this.sql("UPDATE clock SET revision = ?").run(this.#revision);
      return result;
    }).immediate;
  }

  get revision(): number {
    return this.#revision;
  }

  /** Work that can wait or be refused asks this first, so that a full disk does not end the process. */
  get hasRoom(): boolean {
    return this.#database.memory || freeBytes(dirname(this.#database.name)) >= leastRoom;
  }

  requireRoom(): void {
    if (!this.#database.inTransaction && !this.hasRoom) throw diskFull();
  }

  nextRevision(): number {
    return ++this.#revision;
  }

  /** A prepared statement, kept for the next use. */
  sql<Result = unknown>(text: string): Statement<unknown[], Result> {
    const statement = this.#statements.get(text) ?? this.#database.prepare(text);
    this.#statements.set(text, statement);
    return statement as Statement<unknown[], Result>;
  }

  /**
   * Runs a change in a transaction, or as part of the one under way. Refuse before changing
   * anything: a failure after that leaves memory ahead of the disk, so it ends the process,
   * which starts again from the disk.
   */
  commit<T>(change: () => T, { durable = false }: CommitOptions = {}): T {
    if (this.#database.inTransaction) return change();
    const before = { revision: this.#revision, effects: this.#effects.length };
    let result: T;
    try {
      if (durable) this.#database.pragma("synchronous = FULL");
      result = this.#transact(change) as T;
    } catch (error) {
      if (this.#revision !== before.revision || this.#effects.length > before.effects) crash(error);
      throw error;
    } finally {
      if (durable) this.#database.pragma("synchronous = NORMAL");
    }
    this.#checkpoint ??= this.#checkpointIn(checkpointMilliseconds);
    // One queue, so that the effects of a commit made by an effect still run in order.
    // Not `shift`, which moves all of a long array each time.
    while (this.#effectsRun < this.#effects.length) this.#effects[this.#effectsRun++]?.();
    this.#effects.length = this.#effectsRun = 0;
    return result;
  }

  /** Runs an effect once the transaction under way has been committed. */
  afterCommit(effect: () => void): void {
    if (this.#database.inTransaction) this.#effects.push(effect);
    else effect();
  }

  /** Syncs what is committed to disk, just after those who wait for it have been told. */
  syncSoon(): void {
    clearTimeout(this.#checkpoint);
    this.#checkpoint = this.#checkpointIn(50);
  }

  close(): void {
    clearTimeout(this.#checkpoint);
    this.#database.close();
  }

  #checkpointIn(milliseconds: number): NodeJS.Timeout {
    return setTimeout(() => {
      this.#checkpoint = undefined;
      try {
        this.#database.pragma("wal_checkpoint(PASSIVE)");
      } catch (error) {
        // All is still in the log, and the next commit brings another try.
        if (!isDiskFull(error)) throw error;
      }
    }, milliseconds).unref();
  }
}

/** Throws where no caller can catch it, ahead of any promise that would publish or reply. */
function crash(error: unknown): void {
  queueMicrotask(() => {
    throw error;
  });
}
