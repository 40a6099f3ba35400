import { setImmediate as breathe } from "node:timers/promises";
import { BosunError, messageOf } from "#contracts/errors.ts";
import { mediaOf } from "../conversation/media.ts";
import { enqueue } from "../conversation/queue.ts";
import type { Conversation, News, Step, Turn } from "../conversation/state.ts";
import { beginNextTurn, endTurn } from "../conversation/turns.ts";
import { addNotice } from "../conversation/updates.ts";
import type { Parts } from "../parts.ts";
import { Records } from "../running/records.ts";
import { Runner } from "../running/runner.ts";
import { type PastEvent, type PastTurn, promptOf } from "./past-turn.ts";

/** Folding gives way to streaming this often. Saving a slice takes about as long again. */
const sliceMilliseconds = 2;

/** Saves a session where no list, feed or search shows it. */
class UnlistedRecords extends Records {
  override save(state: Conversation, news: News[]): void {
    super.save(state, news);
    this.sessions.remove(state.id);
    this.details.remove(state.id);
  }
}

/** Folds past turns into timelines by the rules that live turns follow, with no agent. */
export class Writer {
  constructor(private readonly parts: Parts) {
    // What a crash left half written goes the way of a session that is deleted for good.
    const query = "SELECT session FROM unlisted_sessions";
    for (const session of parts.records.store.sql<string>(query).pluck().all())
      this.#abandon(session);
  }

  /** Writes a new session in slices. It appears, whole, in the commit that `finish` is part of. */
  async create(
    state: Conversation,
    turns: PastTurn[],
    finish: (step: Step) => void,
  ): Promise<void> {
    const { records, runners, launcher } = this.parts;
    const { store } = records;
    const runner = new Runner(state, {
      ...this.parts,
      records: new UnlistedRecords(store),
      // A sign-in that failed back then says nothing of the agent now.
      launcher: { ...launcher, learn() {} },
      lineTo: () => undefined,
      isStopping: () => false,
      isWatched: () => false,
      onSaved() {},
    });
    store.commit(() => {
      store.sql("INSERT INTO unlisted_sessions VALUES (?)").run(state.id);
      runner.perform(() => {});
    });

    const events = eventsOf(turns);
    let open: Turn | undefined;
    for (let next = events.next(); !next.done; await breathe()) {
      const until = performance.now() + sliceMilliseconds;
      runner.perform((step) => {
        state.turn = open;
        for (; !next.done && performance.now() < until; next = events.next())
          fold(step, next.value);
        // A runner would start an agent for a turn that it found open.
        open = state.turn;
        state.turn = undefined;
      });
    }

    runners.create(state).perform((step) => {
      store.sql("DELETE FROM unlisted_sessions WHERE session = ?").run(state.id);
      Object.assign(state, { prompted: true, unread: false, done: true });
      finish(step);
    });
  }

  /** Adds events to an idle session in one commit, of which `finish` is part. */
  append(session: string, events: Iterable<PastEvent>, finish: (step: Step) => void): void {
    const runner = this.parts.runners.open(session);
    const { turn, process, queue } = runner.state;
    if (turn || process || queue.length > 0)
      throw new BosunError("conflict", "The session is in use here.", "Try again when it is idle.");
    runner.perform((step) => {
      for (const event of events) fold(step, event);
      finish(step);
    });
  }

  #abandon(session: string): void {
    const { records, runners } = this.parts;
    runners.openEvenIfDeleted(session).perform(({ state }) => {
      state.erasedAt = 0;
      records.store.sql("DELETE FROM unlisted_sessions WHERE session = ?").run(session);
    });
  }
}

export function* eventsOf(turns: PastTurn[]): Generator<PastEvent> {
  for (const turn of turns) {
    yield { at: turn.at, fold: (step) => beginTurn(step, turn) };
    yield* turn.events;
    yield { at: turn.endedAt, fold: (step) => endTurn(step, turn.status) };
  }
}

function beginTurn(step: Step, turn: PastTurn): void {
  const attachments = turn.blocks.flatMap((block) => mediaOf(step, block) ?? []);
  enqueue(step, { text: promptOf(turn), attachments });
  beginNextTurn(step);
  if (step.state.turn) step.state.turn.sent = true;
}

function fold(step: Step, event: PastEvent): void {
  step.timeline.now = event.at;
  try {
    // A past turn is not running now, so it gets no checkpoint or other hook.
    event.fold({ ...step, hooked: undefined });
  } catch (error) {
    addNotice(step, "warning", `Bosun could not read a message: ${messageOf(error)}`);
  }
}
