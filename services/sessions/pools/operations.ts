import { BosunError } from "#contracts/errors.ts";
import type { Service } from "#runtime/service.ts";
import type { Parts } from "../parts.ts";
import { Dispatcher } from "./dispatcher.ts";
import { Pools } from "./pools.ts";

export function servePools(service: Service, parts: Parts): Pools {
  const { runners, hooks } = parts;
  const pools = new Pools(service.store);
  const dispatcher = new Dispatcher(parts, pools);
  let hasPools = pools.all().length > 0;

  runners.onSaved(({ state }) => (hasPools || state.pool) && dispatcher.dispatchSoon());
  hooks.connected.push(() => dispatcher.dispatchSoon());
  hooks.removed.push((machine, error) => dispatcher.refuseAll(machine, error));

  service.feeds.serve("pools.list", pools);
  service.handle("pools.list", () => pools.all().map((pool) => dispatcher.current(pool)));

  service.handle("pools.save", async ({ pool: id, members }, call) => {
    const machines = (await service.call("machines.list", {})).map((machine) => machine.id);
    if (machines.includes(id))
      throw new BosunError("conflict", `A machine is named ${id}.`, "Give the pool another name.");
    const names = members.map(({ machine }) => machine);
    for (const [index, name] of names.entries()) {
      if (name !== undefined && !machines.includes(name))
        throw new BosunError(
          "not_found",
          `There is no machine ${name}.`,
          "`bosun machines` lists them.",
        );
      if (names.indexOf(name) !== index)
        throw new BosunError("invalid", `${name ?? "The host"} is named twice.`, "Name it once.");
    }
    return call.commit(() => {
      const pool = dispatcher.current({
        id,
        members: members.map((member) => ({ ...member, agents: 0 })),
        waiting: pools.get(id)?.waiting ?? [],
      });
      pools.put(pool);
      hasPools = true;
      dispatcher.dispatchSoon();
      return pool;
    });
  });

  service.handle("pools.remove", ({ pool: id }, call) => {
    const pool = pools.get(id);
    if (!pool)
      throw new BosunError("not_found", `There is no pool ${id}.`, "`bosun pools` lists them.");
    const { waiting } = dispatcher.current(pool);
    if (waiting.length > 0) {
      const message = `These sessions wait for ${id}: ${waiting.join(", ")}.`;
      throw new BosunError("conflict", message, "Let them run, or cancel them.");
    }
    return call.commit(() => {
      pools.remove(id);
      return {};
    });
  });

  return pools;
}
