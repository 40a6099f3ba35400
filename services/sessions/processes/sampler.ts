import { pathOf, placeOf } from "#contracts/places.ts";
import type { Process } from "#contracts/processes.ts";
import { maskArgv } from "#machine/activity/mask.ts";
import type { Machine } from "#machine/machines.ts";
import type { KeptProcess } from "#machine/processes/kept.ts";
import { listProcesses } from "#machine/sessions/processes.ts";
import { childPrefix } from "#machine/terminal/protocol.ts";
import type { Service } from "#runtime/service.ts";
import type { Parts } from "../parts.ts";

export function idOf({ pid, began }: KeptProcess): string {
  return `${pid}-${began}`;
}

export function terminalOf({ child }: KeptProcess, { name }: Machine): string | undefined {
  return child.startsWith(childPrefix) ? placeOf(name, child.slice(childPrefix.length)) : undefined;
}

/** Looks at one session's processes. From the second look on, it can tell their CPU. */
export class Sampler {
  #before = new Map<string, number>();
  #sampledAt = 0;

  constructor(
    private readonly service: Service,
    private readonly parts: Parts,
    private readonly session: string,
    private readonly withTerminals: boolean,
  ) {}

  get machine(): Machine {
    return this.parts.machines.named(this.parts.records.require(this.session).machine);
  }

  async processes(): Promise<KeptProcess[]> {
    const { service, session, machine } = this;
    const agent = this.parts.runners.open(session).state.process?.child;
    const terminals = this.withTerminals ? await service.call("terminals.list", { session }) : [];
    const children = [
      ...(agent ? [agent] : []),
      ...terminals.map(({ id }) => childPrefix + pathOf(id)),
    ];
    const processes = children.length > 0 ? await machine.run(listProcesses, children) : [];
    // What holds a terminal is a part of Bosun.
    return processes.filter((each) => !(each.root && terminalOf(each, machine)));
  }

  async rows(): Promise<Process[]> {
    const processes = await this.processes();
    const { machine } = this;
    const ids = new Map(processes.map((each) => [each.pid, idOf(each)]));
    const seconds = (performance.now() - this.#sampledAt) / 1000;
    const before = this.#before;
    this.#sampledAt = performance.now();
    this.#before = new Map(processes.map((each) => [idOf(each), each.cpuSeconds]));
    return processes.map((each) => {
      const { pid, paused, memory, ports } = each;
      const earlier = before.get(idOf(each));
      return {
        kind: "process",
        id: idOf(each),
        pid,
        parent: ids.get(each.parent),
        terminal: terminalOf(each, machine),
        command: maskArgv([each.command]).join(),
        paused,
        cpu:
          earlier === undefined
            ? undefined
            : Math.round((100 * (each.cpuSeconds - earlier)) / seconds),
        memory,
        ports,
      };
    });
  }
}
