import { once } from "node:events";
import type { Duplex } from "node:stream";
import { z } from "zod";
import type { BosunError } from "#contracts/errors.ts";
import { machineOf } from "#contracts/places.ts";
import { nonsense } from "#runtime/links/doubt.ts";
import type { Remote } from "#runtime/links/remote.ts";
import type { Service } from "#runtime/service.ts";
import type { Errand, Here, StreamErrand } from "./errand.ts";
import { type KeeperConnection, connectKeeper, greetKeeper } from "./keeper/client.ts";
import { RecordKind, type SpoolRecord } from "./keeper/protocol.ts";
import type { LoginShell } from "./login-shell.ts";
import { errandCall, errandStreamCall } from "./outpost/protocol.ts";

/** The host or any other machine. A call to one whose link is down rejects as `link_down`. */
export interface Machine {
  /** Undefined for the host. */
  name: string | undefined;
  run<Input, Output>(errand: Errand<Input, Output>, input: Input): Promise<Output>;
  open<Input>(errand: StreamErrand<Input>, input: Input): Promise<Duplex>;
  /** Resolves with undefined if its keeper cannot be reached now. */
  connectKeeper(
    onRecords?: (records: SpoolRecord[]) => void,
  ): Promise<KeeperConnection | undefined>;
  /** Keeps its link trying until that is up, or the signal aborts. Rejects if it is forgotten. */
  whenUp(signal?: AbortSignal): Promise<void>;
}

/** A service's way to each machine. */
export class Machines {
  readonly #host: Machine;

  constructor(
    private readonly service: Service,
    shell: LoginShell,
  ) {
    const workspace: Here["workspace"] = {
      variablesOf: async (cwd) => (await service.call("worktrees.find", { cwd })).variables,
      terminalsOf: async (session) =>
        (await service.call("terminals.list", { session }, { machine: null })).map(({ id }) => id),
    };
    const here: Here = { home: service.home, log: service.log, shell, workspace };
    this.#host = {
      name: undefined,
      run: ({ run }, input) => run(input, here),
      open: ({ run }, input) => run(input, here),
      connectKeeper: (onRecords) => connectKeeper(here.home.keeper, onRecords),
      whenUp: async () => {},
    };
  }

  named(name: string | undefined): Machine {
    return name === undefined ? this.#host : machineAt(this.service.router.remote(name));
  }

  of(place: string): Machine {
    return this.named(machineOf(place));
  }
}

/** Another machine's keeper is not taken at its word. */
const Hello = z.object({
  pid: z.int(),
  children: z.array(z.string()),
  can: z.array(z.string()).optional(),
  relay: z.int().optional(),
  pids: z.record(z.string(), z.int()).optional(),
});

const Exit = z.object({
  cause: z.enum(["exited", "unstartable", "ended", "overflow", "stopped", "lost"]),
  code: z.int().nullish(),
  signal: z.string().nullish(),
  error: z.string().optional(),
});

/** Other records hold an agent's bytes, which are never trusted. */
function believable(record: SpoolRecord): SpoolRecord {
  if (record.kind !== RecordKind.exit) return record;
  try {
    Exit.parse(JSON.parse(record.payload.toString()));
    return record;
  } catch {
    return { ...record, payload: Buffer.from(JSON.stringify({ cause: "lost" })) };
  }
}

function machineAt(remote: Remote): Machine {
  return {
    name: remote.machine,
    async run({ name, deadline, fits }, input) {
      const { output } = JSON.parse(await remote.send(errandCall, { name, input }, { deadline }));
      if (fits && !fits(output, input)) throw nonsense(remote.machine, name);
      return output;
    },
    open: ({ name, deadline }, input) =>
      remote.open(errandStreamCall, { name, input }, { deadline }),
    async connectKeeper(onRecords) {
      const channel = await remote.dial("keeper").catch(() => undefined);
      const take = (records: SpoolRecord[]): void => onRecords?.(records.map(believable));
      const keeper = channel && !channel.destroyed && (await greetKeeper(channel, take));
      if (keeper && Hello.safeParse(keeper).success) return keeper;
      channel?.destroy();
      return undefined;
    },
    async whenUp(signal) {
      const again = (error: BosunError): false => {
        if (error.code === "unavailable") return false;
        throw error;
      };
      const done = new AbortController();
      const aborted = signal
        ? [
            once(signal, "abort", { signal: done.signal }).then(
              () => true,
              () => true,
            ),
          ]
        : [];
      try {
        while (!signal?.aborted)
          if (await Promise.race([remote.wait().catch(again), ...aborted])) return;
      } finally {
        done.abort();
      }
    },
  };
}
