import { type Change, type Cursor, applyBatch } from "#contracts/feed.ts";
import type { Link } from "#contracts/links.ts";
import type { Reader } from "../feeds/follower.ts";
import type { EncodedBatch } from "../feeds/topic.ts";

type Stop = () => void;
type Pause = Promise<void> | undefined;

/** One machine's share of the rows. */
interface Part {
  ids: Set<string>;
  stop: Stop;
}

/** Nobody is kept from the host's rows for longer by a machine that is slow to answer. */
const patienceMilliseconds = 1500;

/**
 * Follows a feed on the host and on each machine whose link has come up, as one feed. The cursor is
 * the host's. Once another machine has joined it bears an epoch of its own, so it resumes with a reset.
 */
export class Everywhere {
  readonly #links = new Map<string, Link>();
  readonly #parts = new Map<string, Part>();
  /** The machines without whose rows the reader is not up to date. */
  readonly #awaited = new Set<string>();
  readonly #stopLinks: Stop;
  #stopHost: Stop | undefined;
  #host: Pick<EncodedBatch, "epoch" | "to" | "more"> | undefined;
  #mixed = false;
  #patience = setTimeout(() => this.#followHost(this.reader.cursor), patienceMilliseconds);

  constructor(
    private readonly follow: (machine: string | undefined, reader: Reader) => Stop,
    followLinks: (reader: Reader) => Stop,
    private readonly reader: Reader,
  ) {
    this.#stopLinks = followLinks({ onBatch: (batch) => this.#onLinks(batch), onError() {} });
  }

  stop(): void {
    this.#stopLinks();
    this.#stopHost?.();
    this.#leaveOthers();
  }

  #onLinks(batch: EncodedBatch): undefined {
    applyBatch(this.#links, { ...batch, changes: JSON.parse(batch.changes) as Change<Link>[] });
    if (!this.#mixed && [...this.#links.values()].some(({ state }) => state === "up")) {
      this.#mixed = true;
      this.#followHost(undefined);
    }
    if (!this.#stopHost) this.#followHost(this.reader.cursor);
    if (!this.#host) return;
    // The rows of a machine that is only down, and still has its folder, stay as they were last seen.
    for (const [machine, part] of this.#parts) {
      if (this.#links.get(machine)?.folder !== undefined) continue;
      this.#parts.delete(machine);
      part.stop();
      void this.#pass(machine, part, { changes: "[]", reset: true });
    }
    this.#joinOthers();
  }

  #followHost(cursor: Cursor | undefined): void {
    this.#stopHost?.();
    this.#leaveOthers();
    this.#host = undefined;
    const onBatch = (batch: EncodedBatch): Pause => {
      this.#host = batch;
      if (this.#mixed && batch.reset) this.#askOthersAgain();
      return this.reader.onBatch(this.#mixed ? { ...batch, ...this.#head() } : batch);
    };
    const onError: Reader["onError"] = (error) => this.reader.onError(error);
    this.#stopHost = this.follow(undefined, { cursor, onBatch, onError });
  }

  /** A reset drops their rows too. */
  #askOthersAgain(): void {
    this.#leaveOthers();
    this.#joinOthers();
    for (const machine of this.#parts.keys()) this.#awaited.add(machine);
    this.#patience = setTimeout(() => {
      if (this.#awaited.size === 0) return;
      this.#awaited.clear();
      void this.#send([]);
    }, patienceMilliseconds);
  }

  #joinOthers(): void {
    for (const { id, state } of this.#links.values()) {
      if (state !== "up" || this.#parts.has(id)) continue;
      const onBatch = (batch: EncodedBatch): Pause => this.#pass(id, part, batch);
      const part: Part = { ids: new Set(), stop: this.follow(id, { onBatch, onError() {} }) };
      this.#parts.set(id, part);
    }
  }

  #leaveOthers(): void {
    clearTimeout(this.#patience);
    for (const part of this.#parts.values()) part.stop();
    this.#parts.clear();
    this.#awaited.clear();
  }

  #pass(
    machine: string,
    part: Part,
    batch: Pick<EncodedBatch, "changes" | "reset" | "more">,
  ): Pause {
    const gone = batch.reset ? [...part.ids].map((remove) => ({ remove })) : [];
    const changes: Change[] = [...gone, ...(JSON.parse(batch.changes) as Change[])];
    for (const change of changes) {
      if ("put" in change) part.ids.add(change.put.id);
      else if ("remove" in change) part.ids.delete(change.remove);
    }
    const wasAwaited = !batch.more && this.#awaited.delete(machine);
    return changes.length > 0 || wasAwaited ? this.#send(changes) : undefined;
  }

  #send(changes: Change[]): Pause {
    const to = this.#host?.to ?? 0;
    return this.reader.onBatch({ ...this.#head(), from: to, to, changes: JSON.stringify(changes) });
  }

  #head(): Pick<EncodedBatch, "epoch" | "more"> {
    const more = this.#awaited.size > 0 || this.#host?.more;
    return { epoch: `${this.#host?.epoch}+`, more };
  }
}
