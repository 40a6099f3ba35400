import { createHmac, randomBytes } from "node:crypto";
import type { Attempt, AttemptEvent, Gap } from "#contracts/attempts.ts";
import { BosunError } from "#contracts/errors.ts";
import { recordingLimits } from "#contracts/recording-limits.ts";
import { newId } from "#runtime/ids.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Store } from "#runtime/store/store.ts";
import { type Evidence, type Unlinked, linked } from "./chain.ts";

/** The stored attempts. Events are only ever added to the end of one. */
export class Attempts {
  readonly rows: Collection<Attempt>;

  constructor(private readonly store: Store) {
    this.rows = new Collection(store, "attempts");
  }

  /** With a session, another's attempt is as good as absent. */
  require(id: string, session?: string): Attempt {
    const attempt = this.rows.get(id);
    if (attempt && (session === undefined || attempt.session === session)) return attempt;
    const hint = "`bosun attempts`, or attempts.list, names those that are kept.";
    throw new BosunError("not_found", "There is no such attempt.", hint);
  }

  evidenceOf({ id, seal }: Attempt): Evidence {
    const query = "SELECT data FROM attempt_events WHERE attempt = ? ORDER BY position";
    const rows = this.store.sql<string>(query).pluck().all(id);
    return { events: rows.map((data) => JSON.parse(data)), seal };
  }

  /** Anyone can hash an altered record again. Only this host can seal it. */
  readonly sealOf = (hash: string): string => {
    let key = this.store.sql<Buffer>("SELECT key FROM sealing_key").pluck().get();
    if (!key) {
      const insert = this.store.sql("INSERT INTO sealing_key VALUES (?)");
      key = randomBytes(32);
      this.store.commit(() => insert.run(key), { durable: true });
    }
    return createHmac("sha256", key).update(hash).digest("hex");
  };

  begin(facts: Pick<Attempt, "owner" | "session" | "name">, page?: string): string {
    const [id, at] = [newId(), Date.now()];
    this.store.commit(() => {
      this.rows.put({ id, ...facts, state: "recording", steps: 0, gaps: [], startedAt: at });
      this.#append(id, { kind: "start", at, attempt: id, page });
    });
    return id;
  }

  addStep(id: string, event: Extract<Unlinked, { kind: "step" }>): void {
    const attempt = this.require(id);
    const site = /^https?:\/\/([^/]+)/.exec(event.page ?? "")?.[1];
    this.store.commit(() => {
      this.#append(id, event);
      this.rows.put({ ...attempt, name: attempt.name || (site ?? ""), steps: attempt.steps + 1 });
    });
  }

  /** A gap that nothing separates from one of its kind is the same gap. */
  addGap(id: string, gap: Gap): void {
    const attempt = this.require(id);
    const last = this.#last(id)?.event;
    const isFull = attempt.gaps.includes("limit") && attempt.gaps.includes(gap);
    if (isFull || (last?.kind === "gap" && last.gap === gap)) return;
    this.store.commit(() => {
      this.#append(id, { kind: "gap", at: Date.now(), gap });
      this.rows.put({ ...attempt, gaps: [...new Set([...attempt.gaps, gap])] });
    });
  }

  end(id: string, name?: string): Attempt {
    return this.store.commit(() => {
      const attempt = this.require(id);
      const { hash, at: endedAt } = this.#append(id, { kind: "end", at: Date.now() });
      const state = attempt.gaps.length === 0 && attempt.steps > 0 ? "complete" : "incomplete";
      const seal = this.sealOf(hash);
      this.rows.put({ ...attempt, name: name ?? attempt.name, state, endedAt, seal });
      const query = `
        SELECT id FROM attempts WHERE data ->> 'state' != 'recording'
        ORDER BY data ->> 'endedAt' DESC, rowid DESC LIMIT -1 OFFSET ?`;
      for (const old of this.store.sql<string>(query).pluck().all(recordingLimits.attempts))
        this.remove(old);
      return this.require(id);
    });
  }

  remove(id: string): void {
    this.store.sql("DELETE FROM attempt_events WHERE attempt = ?").run(id);
    this.rows.remove(id);
  }

  #last(id: string): { position: number; event: AttemptEvent } | undefined {
    const query = `
      SELECT position, data FROM attempt_events WHERE attempt = ? ORDER BY position DESC LIMIT 1`;
    const row = this.store.sql<{ position: number; data: string }>(query).get(id);
    return row && { position: row.position, event: JSON.parse(row.data) };
  }

  #append(id: string, unlinked: Unlinked): AttemptEvent {
    const last = this.#last(id);
    const event = linked(last?.event.hash ?? "", unlinked);
    const insert = this.store.sql("INSERT INTO attempt_events VALUES (?, ?, ?)");
    insert.run(id, (last?.position ?? 0) + 1, JSON.stringify(event));
    return event;
  }
}
