import { BosunError } from "#contracts/errors.ts";
import { machineOf } from "#contracts/places.ts";
import type { Pool } from "#contracts/pools.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Store } from "#runtime/store/store.ts";
import type { Beginning } from "../conversation/commands.ts";
import type { Order } from "../conversation/state.ts";

/** A row's `waiting` is the record of who came first. */
export class Pools extends Collection<Pool> {
  constructor(store: Store) {
    super(store, "pools");
  }

  has(name: string | undefined): boolean {
    return name !== undefined && this.get(name) !== undefined;
  }
}

/** The terms of a session whose place names a pool, until that gives it a machine. */
export function waitingFor(
  terms: Omit<Beginning, "agent" | "permissions">,
  order: Order,
): Beginning {
  const { agent, profile, permissions = "ask", confined } = order;
  if (agent === undefined) {
    const message = "A session that is sent to a pool must name its agent.";
    throw new BosunError("invalid", message, "`bosun agents` lists them.");
  }
  const pool = machineOf(terms.cwd);
  return { ...terms, agent, profile, permissions, confined, pool, unplaced: order };
}
