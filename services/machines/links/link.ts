import { EventEmitter, once } from "node:events";
import { BosunError, messageOf } from "#contracts/errors.ts";
import type { Link as LinkRow } from "#contracts/links.ts";
import type { Reach } from "../reach/reach.ts";
import type { Connection } from "./establish.ts";

/** A call waits out a cut that is shorter than this. */
const graceMilliseconds = 5000;
const longestPause = 30_000;
/** A link that nothing waits for is tried for this long after it was last wanted. */
const persistenceMilliseconds = 10 * 60_000;
/** One that is lost sooner than this has not mended, and the pauses go on growing. */
const steadyMilliseconds = 10_000;

export interface Dialler {
  reach(): Promise<Reach>;
  establish(reach: Reach): Promise<Connection>;
}

/** The link to one machine: it connects when asked, and again whenever it is lost. */
export class Link extends EventEmitter<{ change: []; gone: [] }> {
  row: LinkRow;
  #connection: Connection | undefined;
  #reach: Reach | undefined;
  #failure: BosunError | undefined;
  #retry: NodeJS.Timeout | undefined;
  #attempts = 0;
  #wantedAt = Date.now();
  #lostAt = 0;
  #closed: BosunError | undefined;

  constructor(
    readonly machine: string,
    private readonly dialler: Dialler,
  ) {
    super();
    this.setMaxListeners(0);
    this.row = { id: machine, state: "down", since: Date.now() };
  }

  /**
   * Tries now if the link is down. Rejects once an attempt has failed and the grace is over.
   * Only a person's `insist` tries again what was refused, as a wrong password could lock them out.
   */
  async connect(insist = false): Promise<Connection> {
    this.#wantedAt = Date.now();
    const refused = this.#failure !== undefined && this.#failure.code !== "unavailable";
    if (this.row.state === "down" && (insist || !refused)) void this.#attempt();
    // An attempt at a machine that has vanished takes long to fail, and callers need not wait for it.
    const patience = this.#failure && !insist ? this.#patience() : undefined;
    while (!this.#connection) {
      if (this.#closed) throw this.#closed;
      const inGrace =
        Date.now() - this.#lostAt < graceMilliseconds && this.row.retryAt !== undefined;
      if (patience?.aborted || (this.row.state === "down" && !inGrace)) throw this.#down();
      await once(this, "change", { signal: patience }).catch(() => {});
    }
    return this.#connection;
  }

  /** Resolves with whether it came up before the signal aborted. */
  async wait(signal: AbortSignal): Promise<boolean> {
    this.#wantedAt = Date.now();
    const resting = this.row.state === "down" && this.row.retryAt === undefined;
    if (resting && (this.#failure?.code ?? "unavailable") === "unavailable") void this.#attempt();
    while (!this.#connection && !signal.aborted) {
      if (this.#closed) throw this.#closed;
      await once(this, "change", { signal }).catch(() => {});
    }
    return this.#connection !== undefined;
  }

  /** Keeps a new link down until a person asks for it. */
  rest(reason: string): void {
    this.#fail(new BosunError("failed", reason));
  }

  /** For good. Those who wait get the error. */
  close(error: BosunError): void {
    this.#closed = error;
    clearTimeout(this.#retry);
    this.#connection?.channels.close();
    this.#connection = undefined;
    this.#reach?.close();
    this.emit("gone");
    this.emit("change");
  }

  #patience(): AbortSignal {
    return AbortSignal.timeout(Math.max(this.#lostAt + graceMilliseconds - Date.now(), 2000));
  }

  async #attempt(): Promise<void> {
    clearTimeout(this.#retry);
    this.#show({ state: "connecting", retryAt: undefined });
    try {
      this.#reach = await this.dialler.reach();
      if (this.#closed) return;
      const connection = await this.dialler.establish(this.#reach);
      if (this.#closed) return connection.channels.close();
      await this.#hold(connection);
    } catch (error) {
      this.#fail(
        error instanceof BosunError ? error : new BosunError("unavailable", messageOf(error)),
      );
    } finally {
      this.#reach?.close();
    }
  }

  async #hold(connection: Connection): Promise<never> {
    const { platform, folder } = connection.site;
    this.#connection = connection;
    this.#failure = undefined;
    this.#show({ state: "up", platform, folder, reason: undefined, hint: undefined });
    const reason = await connection.channels.closed;
    this.#connection = undefined;
    this.#lostAt = this.#wantedAt = Date.now();
    if (this.#lostAt - this.row.since > steadyMilliseconds) this.#attempts = 0;
    throw new BosunError("unavailable", reason);
  }

  #fail(failure: BosunError): void {
    if (this.#closed) return;
    if (failure.code === "not_found") return this.close(failure);
    this.#failure = failure;
    const wanted = Date.now() - this.#wantedAt < persistenceMilliseconds;
    const pause = Math.min(100 * 2 ** this.#attempts++, longestPause);
    const again = wanted && failure.code === "unavailable";
    if (again) this.#retry = setTimeout(() => void this.#attempt(), pause);
    const retryAt = again ? Date.now() + pause : undefined;
    this.#show({ state: "down", reason: failure.message, hint: failure.hint, retryAt });
  }

  #show(changes: Partial<LinkRow>): void {
    // Attempts do not change how long it has been down.
    const turned = (changes.state === "up") !== (this.row.state === "up");
    this.row = { ...this.row, ...changes, since: turned ? Date.now() : this.row.since };
    this.emit("change");
  }

  #down(): BosunError {
    const { machine, row } = this;
    const hint = `${row.hint ?? ""} \`bosun links connect ${machine}\` tries again now.`.trim();
    return new BosunError("link_down", `Link down to ${machine}. ${row.reason ?? ""}`.trim(), hint);
  }
}
