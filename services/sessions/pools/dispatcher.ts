import { BosunError, messageOf } from "#contracts/errors.ts";
import { pathOf, placeOf } from "#contracts/places.ts";
import type { Pool } from "#contracts/pools.ts";
import { endProcess } from "../conversation/outbox.ts";
import type { Conversation, Order, Step } from "../conversation/state.ts";
import { beginNextTurn, endTurn } from "../conversation/turns.ts";
import { needsSlot } from "../conversation/views.ts";
import type { Parts } from "../parts.ts";
import { beginAt } from "../running/begin.ts";
import { isLinkDown } from "../running/link.ts";
import type { Runner } from "../running/runner.ts";
import { type Member, type Occupant, type Waiter, planFor } from "./plan.ts";
import type { Pools } from "./pools.ts";

type Name = string | undefined;

/** Gives the sessions that wait for a pool their slots. It keeps nothing that a restart would miss. */
export class Dispatcher {
  /** The machine on which each session's folder is being made ready. That takes its slot. */
  readonly #placing = new Map<string, Name>();
  /** Why machines could not take a session, such as for want of its folder or agent. */
  readonly #refusals = new Map<string, Map<Name, BosunError>>();
  #due = false;

  constructor(
    private readonly parts: Parts,
    private readonly pools: Pools,
  ) {}

  dispatchSoon(): void {
    if (this.#due) return;
    this.#due = true;
    setImmediate(() => {
      this.#due = false;
      this.#dispatch();
    });
  }

  /** With its members' load and its waiters as they are now. Newcomers join the end. */
  current({ id, members, waiting }: Pool): Pool {
    const occupants = this.#occupants();
    const waiters = this.parts.runners
      .active()
      .map(({ state }) => state)
      .filter((state) => state.pool === id && needsSlot(state))
      .sort((first, second) => first.updatedAt - second.updatedAt);
    const ids = new Set(waiters.map((state) => state.id));
    return {
      id,
      members: members.map(({ machine, limit }) => {
        const agents = occupants.filter((each) => each.machine === machine).length;
        return { machine, limit, agents };
      }),
      waiting: [...new Set([...waiting.filter((session) => ids.has(session)), ...ids])],
    };
  }

  #dispatch(): void {
    const { runners } = this.parts;
    const pools = this.pools.all().map((pool) => this.current(pool));
    for (const pool of pools) this.pools.put(pool);
    // The slots that `bosun down` frees are for after the next start.
    if (runners.isStopping) return;
    const names = new Set<Name>(pools.map(({ id }) => id));
    const waiting = new Map(
      runners
        .active()
        .flatMap((runner) => (needsSlot(runner.state) ? [[runner.state.id, runner]] : [])),
    );
    for (const session of this.#refusals.keys())
      if (!waiting.has(session)) this.#refusals.delete(session);
    for (const runner of waiting.values())
      if (!names.has(runner.state.pool)) this.#admitWithoutPool(runner);

    const waiters = pools.flatMap(({ waiting: sessions, members }) =>
      sessions.flatMap((session) => {
        const runner = this.#placing.has(session) ? undefined : waiting.get(session);
        return runner ? this.#waiterOf(runner, members) : [];
      }),
    );
    const { admit, evict } = planFor(waiters, this.#occupants());
    for (const session of evict) {
      runners.openEvenIfDeleted(session).perform((step) => {
        step.state.slot = undefined;
        endProcess(step);
      });
    }
    for (const { session, machine } of admit) {
      const runner = runners.openEvenIfDeleted(session);
      if (runner.state.unplaced) void this.#place(runner.state, runner.state.unplaced, machine);
      else runner.perform(takeSlot);
    }
  }

  /** A session that has a machine stays there, with its files. */
  #waiterOf(runner: Runner, all: Member[]): Waiter[] {
    const { id: session, unplaced, process, linkDown } = runner.state;
    // An agent that is making way must be gone before its session asks again.
    if (process || linkDown) return [];
    const refusals = this.#refusals.get(session);
    const members = all.filter(({ machine }) =>
      unplaced ? !refusals?.has(machine) : machine === runner.machine,
    );
    if (members.length === 0) {
      if (refusals) this.#fail(runner, refusedEverywhere(refusals));
      else this.#admitWithoutPool(runner);
    }
    const { keepers } = this.parts.runners;
    return [{ session, members: members.filter(({ machine }) => keepers.of(machine).connected) }];
  }

  #admitWithoutPool(runner: Runner): void {
    const { pool, unplaced, linkDown } = runner.state;
    if (unplaced) this.#fail(runner, new BosunError("not_found", `There is no pool ${pool}.`));
    else if (!linkDown) runner.perform(takeSlot);
  }

  #fail(runner: Runner, { message, hint }: BosunError): void {
    this.#refusals.delete(runner.state.id);
    runner.perform((step) => {
      beginNextTurn(step);
      endTurn(step, "failed", { cause: "host", message, hint });
    });
  }

  /** A machine that has left the list refuses every session. */
  refuseAll(machine: Name, error: BosunError): void {
    for (const { state } of this.parts.runners.active())
      if (state.unplaced) this.#refuse(state.id, machine, error);
    this.dispatchSoon();
  }

  #refuse(session: string, machine: Name, error: BosunError): void {
    this.#refusals.set(session, (this.#refusals.get(session) ?? new Map()).set(machine, error));
  }

  async #place(state: Conversation, order: Order, machine: Name): Promise<void> {
    const { id, agent, profile, choices, permissions: before } = state;
    this.#placing.set(id, machine);
    try {
      const terms = { id, cwd: placeOf(machine, pathOf(state.cwd)), choices };
      const call = { id: `${id}-${state.timeline.turn}-${machine ?? ""}` };
      const begun = await beginAt(this.parts, terms, { ...order, agent, profile }, call);
      this.parts.runners.openEvenIfDeleted(id).perform((step) => {
        const { cwd, project, confined } = begun;
        // What the user changed while it waited wins over the project's defaults.
        const isChanged =
          step.state.permissions !== before || before !== (order.permissions ?? "ask");
        const permissions = isChanged ? step.state.permissions : begun.permissions;
        Object.assign(step.state, { cwd, project, confined, permissions, profile: begun.profile });
        step.state.unplaced = undefined;
        takeSlot(step);
      });
    } catch (error) {
      const refusal = new BosunError("failed", messageOf(error), (error as BosunError).hint);
      if (!isLinkDown(error)) this.#refuse(id, machine, refusal);
    } finally {
      this.#placing.delete(id);
      this.dispatchSoon();
    }
  }

  #occupants(): Occupant[] {
    const running = this.parts.runners.active().flatMap(({ machine, state }): Occupant[] => {
      const { id: session, process, slot, turn, queue, unsettled, heardAt } = state;
      if (!process && !slot) return [];
      const isIdle = slot && !turn && !unsettled && queue.length === 0;
      const leaving = process?.phase === "ending" && (!slot || queue.length === 0);
      return [{ session, machine, leaving, idleSince: isIdle ? heardAt : undefined }];
    });
    return [...running, ...[...this.#placing].map(([session, machine]) => ({ session, machine }))];
  }
}

function takeSlot({ state }: Step): void {
  state.slot = true;
}

function refusedEverywhere(refusals: Map<Name, BosunError>): BosunError {
  const reasons = [...refusals].map(([name, { message }]) => `${name ?? "The host"}: ${message}`);
  const message = ["No machine of the pool can run this session.", ...reasons].join("\n");
  return new BosunError("failed", message, [...refusals.values()][0]?.hint);
}
