import { EventEmitter, once } from "node:events";
import type { SpoolRecord } from "#machine/keeper/protocol.ts";
import type { Logger } from "#runtime/log.ts";
import { endProcess } from "../conversation/outbox.ts";
import type { Conversation } from "../conversation/state.ts";
import { isActive } from "../conversation/views.ts";
import type { KeeperLine, LineListener } from "./keeper-line.ts";
import { Keepers } from "./keepers.ts";
import { Runner, type Surroundings } from "./runner.ts";

const saveMilliseconds = 5000;
const sliceMilliseconds = 3;
const settleSeconds = 25;
export const endSeconds = 15;
/** If Bosun still runs this long after it said that it would stop, work goes on. */
const stopMilliseconds = 60_000;
const anySession = Symbol("any session");

/** The sessions that have an agent or a prompt under way, and the lines to the keepers that feed them. */
export class Runners {
  readonly keepers: Keepers;
  readonly #active = new Map<string, Runner>();
  readonly #byChild = new Map<string, Runner>();
  readonly #watched = new Set<string>();
  /** Emits a session's id each time that it has been saved, or its line has changed. */
  readonly #saves = new EventEmitter().setMaxListeners(0);
  readonly #around: Surroundings;
  #stopping: NodeJS.Timeout | undefined;
  #saveTimer: NodeJS.Timeout | undefined;

  constructor(
    parts: Pick<
      Surroundings,
      "records" | "launcher" | "policy" | "attachments" | "settings" | "hooks" | "machines"
    >,
    log: Logger,
  ) {
    const listener: LineListener = {
      onRecords: (line, records) => this.#fold(line, records),
      onChange: (line) => this.#onLineChange(line),
      onGone: (line, error) => {
        for (const runner of this.#on(line)) runner.abandon(error);
        for (const hook of parts.hooks.removed) hook(line.machine, error);
      },
    };
    this.keepers = new Keepers(parts.machines, listener, log);
    this.#around = {
      ...parts,
      lineTo: (machine) => this.keepers.of(machine),
      isStopping: () => this.isStopping,
      isWatched: (session) => this.#watched.has(session),
      onSaved: (runner) => this.#onSaved(runner),
    };
    for (const session of parts.records.activeSessions())
      this.#onSaved(this.openEvenIfDeleted(session));
  }

  get isStopping(): boolean {
    return this.#stopping !== undefined;
  }

  /** Use the runner at once: one that is not active is not kept, so it goes stale at any `await`. */
  open(session: string): Runner {
    this.#around.records.require(session);
    return this.openEvenIfDeleted(session);
  }

  openEvenIfDeleted(session: string): Runner {
    return this.#active.get(session) ?? this.create(this.#around.records.load(session));
  }

  create(state: Conversation): Runner {
    return new Runner(state, this.#around);
  }

  active(): Runner[] {
    return [...this.#active.values()];
  }

  onSaved(listener: (runner: Runner) => void): void {
    this.#saves.on(anySession, listener);
  }

  /** Makes the stored session whole, for reading. */
  flush(session: string): void {
    this.#active.get(session)?.flush();
  }

  flushAll(): void {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    this.#saveInSlices(this.active(), Infinity);
  }

  #saveLater(): void {
    this.#saveTimer ??= setTimeout(() => {
      this.#saveTimer = undefined;
      this.#saveInSlices(this.active());
    }, saveMilliseconds);
  }

  /** Saving hundreds of sessions in one go would hold up the text of all. */
  #saveInSlices(left: Runner[], milliseconds = sliceMilliseconds): void {
    const { store } = this.#around.records;
    // It can wait for room, as the spools hold it all.
    if (!store.hasRoom) return this.#saveLater();
    const end = performance.now() + milliseconds;
    store.commit(() => {
      while (left.length > 0 && performance.now() < end) left.pop()?.flush();
    });
    if (left.length > 0) setTimeout(() => this.#saveInSlices(left), sliceMilliseconds);
  }

  watch(session: string, watched: boolean): void {
    if (watched) this.#watched.add(session);
    else this.#watched.delete(session);
    this.#active.get(session)?.act();
  }

  /** Waits until a session's saved state passes a test, or the time is up. Returns that state. */
  async until(
    session: string,
    test: (state: Conversation) => boolean,
    seconds: number,
  ): Promise<Conversation> {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), seconds * 1000);
    try {
      while (
        seconds > 0 &&
        !timeout.signal.aborted &&
        !test(this.openEvenIfDeleted(session).state)
      ) {
        await once(this.#saves, session, { signal: timeout.signal }).catch(() => {});
      }
    } finally {
      clearTimeout(timer);
    }
    this.flush(session);
    return this.openEvenIfDeleted(session).state;
  }

  /** Waits until an agent that was told to end is gone, unless its machine cannot be reached. */
  async untilEnded(session: string): Promise<Conversation> {
    const child = this.openEvenIfDeleted(session).state.process?.child;
    const isOver = ({ process, linkDown }: Conversation): boolean =>
      process?.phase !== "ending" || process.child !== child || Boolean(linkDown);
    return this.until(session, isOver, endSeconds);
  }

  /** Waits for the hooks that follow a session's last turn, unless its machine cannot be reached. */
  untilSettled(session: string, turn?: number): Promise<Conversation> {
    const isOver = ({ unsettled, linkDown }: Conversation): boolean =>
      !unsettled || unsettled.number !== (turn ?? unsettled.number) || Boolean(linkDown);
    return this.until(session, isOver, settleSeconds);
  }

  /** Ends the agents on other machines, and begins no turn there while Bosun stops. */
  stopElsewhere(): Runner[] {
    clearTimeout(this.#stopping);
    this.#stopping = setTimeout(() => {
      this.#stopping = undefined;
      for (const runner of this.active()) runner.perform(() => {});
    }, stopMilliseconds);
    const elsewhere = this.active().filter(({ machine }) => machine !== undefined);
    for (const runner of elsewhere) runner.perform(endProcess);
    return elsewhere.filter(({ state }) => state.process);
  }

  /** Call this once all hooks are in place. */
  start(): void {
    this.keepers.of(undefined);
    for (const { machine } of this.active()) this.keepers.of(machine);
  }

  #on({ machine }: KeeperLine): Runner[] {
    return this.active().filter((runner) => runner.machine === machine);
  }

  #onLineChange(line: KeeperLine): void {
    for (const child of line.connected?.keeper.children ?? []) {
      if (child.startsWith("agent-") && !this.#byChild.has(child)) line.ended.add(child);
    }
    for (const runner of this.#on(line)) {
      runner.act();
      this.#saves.emit(runner.state.id);
    }
    if (line.connected) for (const hook of this.#around.hooks.connected) hook(line.machine);
  }

  #fold({ machine }: KeeperLine, records: SpoolRecord[]): void {
    const byChild = new Map<string, SpoolRecord[]>();
    for (const record of records) {
      const earlier = byChild.get(record.child);
      if (earlier) earlier.push(record);
      else byChild.set(record.child, [record]);
    }
    for (const [child, spooled] of byChild) {
      const runner = this.#byChild.get(child);
      // A machine speaks only for its own agents.
      if (runner && runner.machine === machine) runner.fold(spooled);
    }
    this.#saveLater();
  }

  #isUsed(machine: string): boolean {
    return this.active().some((runner) => runner.machine === machine || runner.state.unplaced);
  }

  #onSaved(runner: Runner): void {
    const { id, process } = runner.state;
    if (isActive(runner.state)) this.#active.set(id, runner);
    else if (this.#active.delete(id)) this.keepers.closeUnusedSoon((name) => this.#isUsed(name));
    if (!process || !this.#byChild.has(process.child)) {
      for (const [child, owner] of this.#byChild) {
        if (owner !== runner) continue;
        this.#byChild.delete(child);
        this.keepers.of(runner.machine).ended.add(child);
      }
      if (process) this.#byChild.set(process.child, runner);
    }
    this.#saves.emit(id);
    this.#saves.emit(anySession, runner);
  }
}
