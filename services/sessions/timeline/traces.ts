import type { BosunError } from "#contracts/errors.ts";
import { machineOf } from "#contracts/places.ts";
import type { Service } from "#runtime/service.ts";
import { Settings } from "#runtime/store/settings.ts";
import { removeCopies } from "../attachments/copies.ts";
import type { Conversation } from "../conversation/state.ts";
import type { Parts } from "../parts.ts";
import { despiteCuts } from "../running/link.ts";
import { firstLiveOf, forgetTraffic } from "../traffic/forget.ts";

export interface Trace {
  session: string;
  cwd: string;
  /** Its agents with a lower number have ended, so that their traffic can go. */
  before: number;
  attachments: string[];
}

/** What deleted turns have left outside the database. It is listed until its machine is reached. */
export class Traces {
  readonly #stored: Settings<{ traces: Trace[] }>;

  constructor(
    private readonly service: Service,
    private readonly parts: Parts,
  ) {
    this.#stored = new Settings(service.store, { traces: [] as Trace[] });
    for (const trace of this.#stored.values.traces) void this.erase(trace);
  }

  /** Call it in the commit that deletes the turn. */
  note(state: Conversation, attachments: string[]): Trace {
    const trace = { session: state.id, cwd: state.cwd, before: firstLiveOf(state), attachments };
    this.#stored.change({ traces: [...this.#stored.values.traces, trace] });
    return trace;
  }

  /** Resolves once the host is rid of it. Another machine follows when it can. */
  async erase(trace: Trace): Promise<void> {
    const { records, attachments, machines } = this.parts;
    const unused = trace.attachments.filter((id) => !records.mentions(trace.session, id));
    await attachments.release(trace.session, unused);
    const erased = despiteCuts(machines, trace.cwd, async () => {
      await forgetTraffic(machines.of(trace.cwd), trace.session, trace.before);
      await removeCopies(this.parts, trace.cwd, unused);
    })
      .catch((error: BosunError) => {
        // Nothing can be erased from a machine that has left the list.
        if (error.code !== "not_found") throw error;
      })
      .then(() => {
        const traces = this.#stored.values.traces.filter((each) => each !== trace);
        this.#stored.change({ traces });
      })
      .catch((error: unknown) =>
        this.service.log.warn({ err: error }, "A deleted turn left traces"),
      );
    if (machineOf(trace.cwd) === undefined) await erased;
  }
}
