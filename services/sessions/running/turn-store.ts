import { BosunError } from "#contracts/errors.ts";
import type { Failure, TurnStatus } from "#contracts/items.ts";
import type { Store } from "#runtime/store/store.ts";
import type { EndStatus, Prompt } from "../conversation/state.ts";

export interface StoredTurn {
  /** Of its first item, once it has begun. */
  position: number | null;
  /** Null until it has ended. */
  status: TurnStatus | null;
  error: string | null;
  cause: Failure["cause"] | null;
  worked: 0 | 1 | null;
}

/** The turns of one session. They run in the order of their positions, not of their numbers. */
export class TurnStore {
  constructor(
    private readonly store: Store,
    private readonly session: string,
  ) {}

  get(turn: number): StoredTurn {
    const query =
      "SELECT position, status, error, cause, worked FROM turns WHERE session = ? AND turn = ?";
    const found = this.store.sql<StoredTurn>(query).get(this.session, turn);
    if (found) return found;
    throw new BosunError(
      "not_found",
      `This session has no turn ${turn}.`,
      "`bosun show` lists its turns.",
    );
  }

  /** Where the turn that began at a position stops, as the position after its last item. */
  endOf(position: number): number {
    const query = "SELECT min(position) FROM turns WHERE session = ? AND position > ?";
    return this.store.sql<number | null>(query).pluck().get(this.session, position) ?? Infinity;
  }

  lastEnded(): number | undefined {
    const query =
      "SELECT turn FROM turns WHERE session = ? AND position AND status NOT NULL ORDER BY position DESC";
    return this.store.sql<number>(query).pluck().get(this.session);
  }

  setPrompt(turn: number, prompt: Prompt): void {
    const query = `
      INSERT INTO turns (session, turn, prompt) VALUES (?, ?, ?)
      ON CONFLICT (session, turn) DO UPDATE SET prompt = excluded.prompt`;
    this.store.sql(query).run(this.session, turn, JSON.stringify(prompt));
  }

  promptOf(turn: number): Prompt {
    const query = "SELECT prompt FROM turns WHERE session = ? AND turn = ?";
    const prompt = this.store.sql<string | null>(query).pluck().get(this.session, turn);
    if (!prompt) throw new Error(`Turn ${turn} has no prompt`);
    return JSON.parse(prompt);
  }

  begin(turn: number, position: number): void {
    const query = `
      INSERT INTO turns (session, turn, position) VALUES (?, ?, ?)
      ON CONFLICT (session, turn) DO UPDATE SET position = excluded.position`;
    this.store.sql(query).run(this.session, turn, position);
  }

  end(turn: number, status: EndStatus, failure: Failure | undefined, worked = true): void {
    const error = failure ? [failure.message, failure.hint].filter(Boolean).join("\n") : null;
    // A prompt that reached the timeline need not be kept twice.
    const query = `
      UPDATE turns SET status = ?, error = ?, cause = ?, worked = ?, prompt = iif(position, NULL, prompt)
      WHERE session = ? AND turn = ?`;
    const cause = failure?.cause ?? null;
    this.store.sql(query).run(status, error, cause, Number(worked), this.session, turn);
  }
}
