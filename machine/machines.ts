import type { Duplex } from "node:stream";
import { BosunError } from "#contracts/errors.ts";
import { machineOf } from "#contracts/places.ts";
import type { Service } from "#runtime/service.ts";
import type { Errand, Here, StreamErrand } from "./errand.ts";
import { type KeeperConnection, connectKeeper } from "./keeper/client.ts";
import type { SpoolRecord } from "./keeper/protocol.ts";
import type { LoginShell } from "./login-shell.ts";

/** The host or any other machine. A call to one whose link is down rejects as `unavailable`. */
export interface Machine {
  /** Undefined for the host. */
  name: string | undefined;
  run<Input, Output>(errand: Errand<Input, Output>, input: Input): Promise<Output>;
  open<Input>(errand: StreamErrand<Input>, input: Input): Promise<Duplex>;
  /** Resolves with undefined if its keeper cannot be reached now. */
  connectKeeper(
    onRecords?: (records: SpoolRecord[]) => void,
  ): Promise<KeeperConnection | undefined>;
}

/** A service's way to each machine. */
export class Machines {
  readonly #host: Machine;

  constructor(service: Service, shell: LoginShell) {
    const here: Here = { home: service.home, log: service.log, shell };
    this.#host = {
      name: undefined,
      run: ({ run }, input) => run(input, here),
      open: ({ run }, input) => run(input, here),
      connectKeeper: (onRecords) => connectKeeper(here.home.keeper, onRecords),
    };
  }

  named(name: string | undefined): Machine {
    if (name === undefined) return this.#host;
    throw new BosunError("not_found", `There is no machine ${name}.`);
  }

  of(place: string): Machine {
    return this.named(machineOf(place));
  }
}
