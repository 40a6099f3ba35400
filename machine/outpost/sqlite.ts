// Stands in for better-sqlite3 in the outpost, as far as Bosun uses it there.

import { rmSync } from "node:fs";
import wasm, {
  type BindValues,
  type Database,
  type JSValue,
  type Statement,
} from "node-sqlite3-wasm";

class Prepared {
  #plucked = false;
  #statement: Statement;

  constructor(
    private readonly database: Database,
    private readonly text: string,
  ) {
    this.#statement = database.prepare(text);
  }

  pluck(): this {
    this.#plucked = true;
    return this;
  }

  run(...values: unknown[]): unknown {
    return this.#use((statement) => statement.run(bound(values, this.text)));
  }

  /** Read to the end, since a statement that is left midway holds its transaction open. */
  all(...values: unknown[]): unknown[] {
    const rows = this.#use((statement) => statement.all(bound(values, this.text)));
    return this.#plucked ? rows.map((row) => Object.values(row)[0]) : rows;
  }

  get(...values: unknown[]): unknown {
    return this.all(...values)[0];
  }

  iterate(...values: unknown[]): Iterable<unknown> {
    return this.all(...values);
  }

  finalize(): void {
    try {
      this.#statement.finalize();
    } catch {
      // It only repeats the failure of its last use.
    }
  }

  /** This library would fail the next use of a statement that has failed, so that gets a new one. */
  #use<T>(work: (statement: Statement) => T): T {
    if (this.#statement.isFinalized) this.#statement = this.database.prepare(this.text);
    try {
      return work(this.#statement);
    } catch (error) {
      this.finalize();
      throw error;
    }
  }
}

function bound(values: unknown[], text: string): BindValues {
  const [first] = values;
  if (first?.constructor !== Object) return values.flat() as JSValue[];
  // This library wants each name with the sign that it has in the statement.
  const named = Object.entries(first).flatMap(([name, value]) =>
    (text.match(new RegExp(`[:@$]${name}\\b`, "g")) ?? []).map((signed) => [signed, value]),
  );
  return Object.fromEntries(named);
}

/** Only one process may have a file open: for its own, the outpost's post sees to that. */
export default class Sqlite {
  /** Even to read another program's open database would delete that program's journal. */
  static readonly ignoresLocks = true;
  readonly #database: Database;
  readonly #statements: Prepared[] = [];

  constructor(
    readonly name: string,
    { readonly = false } = {},
  ) {
    // Its lock is a folder, which outlives a process that was killed.
    rmSync(`${name}.lock`, { recursive: true, force: true });
    this.#database = new wasm.Database(name, { readOnly: readonly });
    // It has no shared memory, which WAL needs in any other mode.
    this.pragma("locking_mode = EXCLUSIVE");
    // As better-sqlite3 has it in WAL mode: a commit waits for the disk only if it asks to.
    if (!readonly) this.pragma("synchronous = NORMAL");
  }

  get inTransaction(): boolean {
    return this.#database.inTransaction;
  }

  pragma(text: string): unknown {
    return this.#database.all(`PRAGMA ${text}`);
  }

  exec(script: string): void {
    this.#database.exec(script);
  }

  prepare(text: string): Prepared {
    const statement = new Prepared(this.#database, text);
    this.#statements.push(statement);
    return statement;
  }

  transaction<Args extends unknown[], T>(work: (...args: Args) => T): (...args: Args) => T {
    const transact = (...args: Args): T => {
      this.exec("BEGIN IMMEDIATE");
      try {
        const result = work(...args);
        this.exec("COMMIT");
        return result;
      } catch (error) {
        if (this.inTransaction) this.exec("ROLLBACK");
        throw error;
      }
    };
    return Object.assign(transact, { immediate: transact });
  }

  close(): void {
    for (const statement of this.#statements.splice(0)) statement.finalize();
    this.#database.close();
  }
}
