import { setTimeout as sleep } from "node:timers/promises";
import { day } from "#contracts/durations.ts";
import { BosunError } from "#contracts/errors.ts";
import { defaultDeadline } from "#contracts/operation.ts";
import { routes } from "#contracts/routes.ts";
import type { Origin, Permissions, TurnResult } from "#contracts/sessions.ts";
import type { Service } from "#runtime/service.ts";
import { agentName } from "./agents.ts";
import { type Carried, type Carrying, type Order, type Taken } from "./carrying.ts";
import { endingOf, isOver, provesNoWork } from "./carrying.ts";
import { type Told, lookAt } from "./look.ts";
import type { Runs } from "./runs.ts";
import { SessionWatch } from "./session-watch.ts";
import { explained } from "./wording.ts";

export type { Carried, Order };

export interface Watching {
  signal: AbortSignal;
  onProgress?(progress: { session: string; agent: string; waiting: boolean }): void | Promise<void>;
}

interface Job extends Watching {
  run: string;
  key: string;
  state: Carrying;
}

/** Services keep a reply for 30 days. After that, a call sent again would be taken as new. */
const safeToResend = 29 * day;

/** Carries one prompt through a session, once, however often the scheduler restarts. */
export class Carrier {
  readonly #watch: SessionWatch;

  constructor(
    private readonly service: Service,
    private readonly runs: Runs,
  ) {
    this.#watch = new SessionWatch(service);
  }

  /** After a restart, call it again with the same key. The order that was given first holds. */
  async carry(run: string, key: string, order: Order, watching: Watching): Promise<Carried> {
    const query = "SELECT data FROM carryings WHERE run = ? AND key = ?";
    const stored = this.service.store.sql<string>(query).pluck().get(run, key);
    const state: Carrying = stored ? JSON.parse(stored) : { order, passed: [] };
    if (state.result) return state.result;
    const job = { run, key, state, ...watching };
    const result = await this.#tryEach(job);
    this.#save(job, { result });
    return result;
  }

  hasOrder(run: string, key: string): boolean {
    const query = "SELECT 1 FROM carryings WHERE run = ? AND key = ?";
    return this.service.store.sql(query).get(run, key) !== undefined;
  }

  /** Takes over a turn that was begun elsewhere, for `carry` to follow under this key. */
  adopt(run: string, key: string, order: Order, taken: Taken): void {
    this.#save({ run, key, state: { order, passed: [] } }, { sentAt: Date.now(), taken });
  }

  /** Unless told otherwise: where the project says so, and under `auto` where the machine can. */
  async confines(project: string, permissions: Permissions, confine?: boolean): Promise<boolean> {
    if (confine !== undefined) return confine;
    const where = { cwd: project };
    if ((await this.service.call("projects.defaults", where)).confined) return true;
    if (permissions !== "auto") return false;
    return (await this.service.call("confinement.check", where)).supported;
  }

  async #tryEach(job: Job): Promise<Carried> {
    const { run, state, signal } = job;
    const { order } = state;
    for (;;) {
      const agent = order.agents[state.passed.length] ?? "";
      const isLast = order.session !== undefined || state.passed.length >= order.agents.length - 1;
      if (state.sentAt === undefined) {
        if (signal.aborted) return { status: "cancelled", text: "" };
        this.#save(job, { confined: await this.#confinement(job), sentAt: Date.now() });
      }

      const refusal = state.taken ? undefined : await this.#send(job, agent);
      if (refusal && (isLast || refusal.status === "unknown")) return this.#summed(job, refusal);
      let why = refusal?.error;
      if (state.taken) {
        const turn = this.#advised(job, agent, await this.#follow(job, state.taken, agent));
        const goesOn = !isLast && !state.stopped && provesNoWork(turn);
        await this.#tidy(job, state.taken, goesOn);
        const carried = { ...endingOf(turn, state), text: turn.text, ...state.taken, agent };
        if (!goesOn) return this.#summed(job, carried);
        why = turn.error;
      }
      const name = await agentName(this.service, agent);
      this.runs.note(run, "agent", `${name} did no work, so the next agent is tried. ${why}`);
      const passed = [...state.passed, `${name}: ${why}`];
      this.#save(job, { passed, sentAt: undefined, taken: undefined });
    }
  }

  /** Nobody chose the sandbox for this run, and an agent that it hinders may fail in any words. */
  #advised({ run, state }: Job, agent: string, turn: TurnResult): TurnResult {
    if (!state.confined || turn.status !== "failed" || turn.cause !== "agent") return turn;
    const { task } = this.runs.require(run);
    const allow = turn.error?.includes("bosun confine")
      ? ""
      : `The agent was confined. If it keeps state outside its folder, \`bosun confine add ${agent} FOLDER\` lets it write there. `;
    const flag = task ? `bosun tasks edit ${task} --no-confine` : "--no-confine";
    return { ...turn, error: `${turn.error}\n${allow}\`${flag}\` runs it without the sandbox.` };
  }

  /** A failure names what befell the earlier agents too. */
  async #summed({ state: { passed, order } }: Job, carried: Carried): Promise<Carried> {
    if (carried.status !== "failed" || passed.length === 0) return carried;
    const name = await agentName(this.service, order.agents[passed.length] ?? "");
    return { ...carried, error: [...passed, `${name}: ${carried.error}`].join("\n") };
  }

  async #confinement({ run, state: { order } }: Job): Promise<boolean | undefined> {
    const { permissions, confine, pool, session } = order;
    if (session) return undefined;
    // A pool's machine is not known yet. One that cannot confine then refuses the session.
    if (pool) return confine ?? (permissions === "auto" || undefined);
    const { project, kind } = this.runs.require(run);
    const confined = await this.confines(project, permissions, confine);
    const why = confine === false ? "confinement is turned off" : "its machine cannot confine";
    if (confined) this.runs.note(run, "preflight", "The agent is confined.");
    else if (permissions === "auto" && kind === "prompt")
      this.runs.note(run, "preflight", `The agent is not confined, as ${why}.`);
    return confined;
  }

  /** Gives the outcome if the prompt was not taken. The call's id makes sending it again harmless. */
  async #send(job: Job, agent: string): Promise<Carried | undefined> {
    const { order, passed, confined, sentAt = 0 } = job.state;
    const { prompt, attachments, cwd, permissions, pool, session: earlier } = order;
    const unknown = (why: string): Carried => ({
      status: "unknown",
      text: "",
      error: `${why} Whether the agent started is unknown, so none was started in its place.`,
    });
    if (Date.now() - sentAt > safeToResend) return unknown("Bosun was down for about a month.");

    const { name, task, kind } = this.runs.require(job.run);
    const origin: Origin = order.origin
      ? { ...order.origin, task }
      : {
          kind: kind === "prompt" ? "task" : "workflow",
          id: task ?? job.run,
          name,
          run: job.run,
        };
    const { options, profile } = passed.length === 0 ? order : ({} as Partial<Order>);
    const title = order.title.slice(0, 200);
    const where = { cwd, machine: pool?.name, worktree: pool?.worktree };
    const opening = { agent, ...where, permissions, confined, options, origin, title };
    const extras = { profile, hostTools: order.hostTools };
    const sent = { prompt, attachments, automatic: kind === "build" || undefined };
    const once = { id: `${job.run}/${job.key}/${passed.length}` };
    const patience = routes[earlier ? "sessions.prompt" : "sessions.create"].deadline;
    // On the clock that the call's own timer uses, which nobody can set back.
    const deadline = performance.now() + (patience ?? defaultDeadline);
    try {
      const { session, turn } = await (earlier
        ? this.service.call("sessions.prompt", { session: earlier, ...sent }, once)
        : this.service.call("sessions.create", { ...opening, ...extras, ...sent }, once));
      this.#save(job, { taken: { session, turn } });
      return undefined;
    } catch (error) {
      // A handler refuses before it changes anything. Silence and a fault prove nothing.
      const refused = error instanceof BosunError && error.code !== "internal";
      if (!refused || performance.now() >= deadline - 1000) return unknown(explained(error));
      return { status: "failed", text: "", error: explained(error) };
    }
  }

  /** Returns the turn once it has ended, having stopped it if the run was cancelled. */
  async #follow(job: Job, { session }: Taken, agent: string): Promise<TurnResult> {
    const { state, signal, onProgress } = job;
    const told: Told = {};
    let wake = (): void => {};
    const rouse = (): void => wake();
    const stopListening = this.#watch.listen(session, rouse);
    signal.addEventListener("abort", rouse);
    try {
      for (;;) {
        const news = new Promise<void>((resolve) => (wake = resolve));
        if (!state.stopped && signal.aborted) this.#save(job, { stopped: "cancelled" });
        const turn = await this.#look(job, told);
        if (!turn) {
          await sleep(1000);
          continue;
        }
        await onProgress?.({ session, agent, waiting: turn.status === "waiting" });
        if (isOver(turn)) return turn;
        await news;
      }
    } finally {
      stopListening();
      signal.removeEventListener("abort", rouse);
    }
  }

  /** Undefined while the sessions service does not answer. The agent works on without it. */
  async #look(job: Job, told: Told): Promise<TurnResult | undefined> {
    const state = job.state as Carrying & { taken: Taken };
    try {
      return await lookAt(this.service, state, told, (changes) => this.#save(job, changes));
    } catch (error) {
      if (error instanceof BosunError && error.code === "unavailable") return undefined;
      return { ...state.taken, status: "interrupted", text: "", error: explained(error) };
    }
  }

  /** Frees the agent's memory, unless a person has gone on in its session. */
  async #tidy({ run, state: { order } }: Job, taken: Taken, passedOver: boolean): Promise<void> {
    if (!order.close && !order.pool && !passedOver) return;
    const { session, turn } = taken;
    try {
      const { turns, cwd } = await this.service.call("sessions.get", { session });
      const found = order.pool && (await this.service.call("worktrees.find", { cwd })).worktree;
      if (found) this.runs.adopt(run, found);
      if (found) this.runs.update(run, { cwd });
      if (turns === turn && (order.close || passedOver))
        await this.service.call("sessions.close", { session });
    } catch (error) {
      this.service.log.warn(`Session ${session} was left as it is: ${explained(error)}`);
    }
  }

  #save({ run, key, state }: Omit<Job, keyof Watching>, changes: Partial<Carrying>): void {
    const { store } = this.service;
    const data = JSON.stringify(Object.assign(state, changes));
    const write = store.sql("INSERT OR REPLACE INTO carryings VALUES (?, ?, ?)");
    store.commit(() => write.run(run, key, data), { durable: true });
  }
}
