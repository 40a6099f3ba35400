import { BosunError } from "#contracts/errors.ts";
import type { Task, TaskRow } from "#contracts/tasks.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Store } from "#runtime/store/store.ts";
import type { RunRecords } from "../runs/records.ts";

/** What is stored of tasks. Each has a light row as well, for lists and for its due time. */
export class TaskRecords {
  readonly whole: Collection<Task>;
  readonly rows: Collection<TaskRow>;
  /** Told after a commit in which a due time may have changed. */
  onChange = (): void => {};
  /** The task whose row is about to be written anyway. */
  #changing: string | undefined;

  constructor(
    private readonly store: Store,
    private readonly runs: RunRecords,
  ) {
    this.whole = new Collection(store, "tasks");
    this.rows = new Collection(store, "task_rows");
    runs.listen(({ task }) => {
      const row = task === undefined || task === this.#changing ? undefined : this.rows.get(task);
      if (row) this.rows.put({ ...row, ...this.#historyOf(row.id) });
    });
  }

  /** By id, or by a name that only one task has. */
  require(task: string): Task {
    const query = "SELECT id FROM task_rows WHERE name = ? LIMIT 2";
    const [id = task, other] = this.whole.get(task)
      ? []
      : this.store.sql<string>(query).pluck().all(task);
    const found = this.whole.get(id);
    const hint = "`bosun tasks` lists them, with their ids.";
    if (other) throw new BosunError("conflict", `Several tasks are named “${task}”.`, hint);
    if (!found) throw new BosunError("not_found", `There is no task ${task}.`, hint);
    return found;
  }

  put(task: Task): Task {
    const { id, paused, request, dueAt, definition } = task;
    const { name, cwd, trigger } = definition;
    this.store.commit(() => {
      this.whole.put(task);
      this.rows.put({ id, name, cwd, trigger, paused, request, dueAt, ...this.#historyOf(id) });
      this.store.afterCommit(this.onChange);
    });
    return task;
  }

  /** Within a commit: saves a task along with the runs that `makeRuns` records. */
  putWithRuns(task: Task, makeRuns: () => void): void {
    this.#changing = task.id;
    makeRuns();
    this.#changing = undefined;
    this.put(task);
  }

  remove(id: string): void {
    this.whole.remove(id);
    this.rows.remove(id);
    for (const table of ["task_secrets", "task_approvals", "claims"])
      this.store.sql(`DELETE FROM ${table} WHERE task = ?`).run(id);
    this.store.afterCommit(this.onChange);
  }

  earliestDue(): number | undefined {
    const query = "SELECT min(due) FROM task_rows WHERE due IS NOT NULL";
    return this.store.sql<number | null>(query).pluck().get() ?? undefined;
  }

  dueBy(now: number, most: number): Task[] {
    const query = `
      SELECT tasks.data FROM task_rows JOIN tasks USING (id) WHERE due <= ? ORDER BY due LIMIT ?`;
    const found = this.store.sql<string>(query).pluck().all(now, most);
    return found.map((data) => JSON.parse(data));
  }

  madeIn(session: string): number {
    const query = "SELECT count(*) FROM tasks WHERE session = ?";
    return this.store.sql<number>(query).pluck().get(session) ?? 0;
  }

  /** An open run tells more than the ones that were skipped or queued behind it. */
  #historyOf(task: string): Pick<TaskRow, "last" | "attention"> {
    const run =
      this.runs.select("open AND task = ? ORDER BY rowid LIMIT 1", task)[0] ??
      this.runs.select("task = ? ORDER BY ended DESC, rowid DESC LIMIT 1", task)[0];
    const query = "SELECT count(*) FROM runs WHERE attention AND task = ?";
    return {
      last: run && { run: run.id, status: run.status, at: run.endedAt ?? run.createdAt },
      attention: this.store.sql<number>(query).pluck().get(task) ?? 0,
    };
  }
}
