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

  constructor(
    private readonly statement: Statement,
    private readonly text: string,
  ) {}

  pluck(): this {
    this.#plucked = true;
    return this;
  }

  run(...values: unknown[]): unknown {
    return this.statement.run(bound(values, this.text));
  }

  /** Read to the end, since a statement that is left midway holds its transaction open. */
  all(...values: unknown[]): unknown[] {
    const rows = this.statement.all(bound(values, this.text));
    return this.#plucked ? rows.map((row) => Object.values(row)[0]) : rows;
  }

  get(...values: unknown[]): unknown {
    return this.all(...values)[0];
  }

  iterate(...values: unknown[]): Iterable<unknown> {
    return this.all(...values);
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
  readonly #database: Database;
  readonly #statements: Statement[] = [];

  constructor(
    readonly name: string,
    { readonly = false } = {},
  ) {
    // Its lock is a folder, which outlives a process that was killed.
    rmSync(`${name}.lock`, { recursive: true, force: true });
    this.#database = new wasm.Database(name, { readOnly: readonly });
    // It has no shared memory, which WAL needs in any other mode.
    this.pragma("locking_mode = EXCLUSIVE");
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
    const statement = this.#database.prepare(text);
    this.#statements.push(statement);
    return new Prepared(statement, text);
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
