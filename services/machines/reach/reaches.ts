import type { MachineRow, System } from "#contracts/machines.ts";
import type { Logger } from "#runtime/log.ts";
import type { MachineList } from "../list/list.ts";
import type { Doors, Way } from "./doors.ts";
import type { Reach } from "./reach.ts";
import { startNode } from "./start-node.ts";
import { requireNode, survey } from "./survey.ts";

/** Makes a new `Reach` to a saved machine each time that it is asked. */
export class Reaches {
  readonly #offered = new Map<string, Way>();

  constructor(
    private readonly list: MachineList,
    private readonly doors: Doors,
    private readonly log: Logger,
  ) {}

  /** Rejects with a `StepError`, as `startNode` does. With `ask`, it may wait for a person. */
  async open(machine: string, { ask = true } = {}): Promise<Reach> {
    const row = this.list.require(machine);
    const offered = this.#offered.get(machine);
    this.#offered.delete(machine);
    const way = offered ?? (await this.doors.open({ machine, route: row.route, ask, passed() {} }));
    const { door, dialect } = way;
    let known = row.system?.node?.path;
    return {
      closed: door.closed,
      close: () => door.close(),
      startNode: async (script) => {
        const tried = known;
        const node = (known ??= await this.#findNode(row, way));
        return startNode(door, dialect, node, script).catch(async (error: unknown) => {
          // An upgrade can move the Node that was found last time.
          if (!tried || (known = await this.#findNode(row, way)) === tried) throw error;
          this.log.warn(`Node on ${machine} is now ${known}, since ${tried} does not start`);
          return startNode(door, dialect, known, script);
        });
      },
    };
  }

  /** Lets a link take over a way that is open, so that nobody signs in twice. Else it is closed. */
  async offer<T>(machine: string, way: Way, meanwhile: () => Promise<T>): Promise<T> {
    this.#offered.get(machine)?.door.close();
    this.#offered.set(machine, way);
    try {
      return await meanwhile();
    } finally {
      if (this.#offered.get(machine) === way && this.#offered.delete(machine)) way.door.close();
    }
  }

  /** Opens a way for one job, having looked at what the machine is. */
  async visit<T>(machine: string, job: (way: Way, system: System) => Promise<T>): Promise<T> {
    const row = this.list.require(machine);
    const way = await this.doors.open({ machine, route: row.route, ask: true, passed() {} });
    try {
      const { system } = await survey(way.door, way.dialect, row.node);
      this.list.found(row, system);
      return await job(way, system);
    } finally {
      way.door.close();
    }
  }

  async #findNode(row: MachineRow, { door, dialect }: Way): Promise<string> {
    const found = await survey(door, dialect, row.node);
    this.list.found(row, found.system);
    return requireNode(row.id, found, row.node).path;
  }
}
