import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { connectKeeper } from "#machine/keeper/client.ts";
import { logOf, startDetached } from "#machine/outpost/detach.ts";
import type { Home } from "#runtime/home.ts";

const programs = fileURLToPath(new URL(".", import.meta.url));
const restartMilliseconds = 200;

/** Adopts this machine's keeper or starts one, and starts another whenever it dies. */
export class Keeping {
  #ready: Promise<void> | undefined;
  #stopped = false;

  constructor(private readonly home: Home) {}

  ready(): Promise<void> {
    return (this.#ready ??= this.#keep());
  }

  /** The ids of the agents and terminals that run. */
  async running(): Promise<string[]> {
    const keeper = await connectKeeper(this.home.keeper);
    keeper?.close();
    return Object.keys(keeper?.pids ?? {});
  }

  /** Ends the keeper and all that it holds. */
  async stop(): Promise<void> {
    this.#stopped = true;
    const keeper = await connectKeeper(this.home.keeper);
    keeper?.send({ do: "stop" });
    await keeper?.closed;
  }

  async #keep(): Promise<void> {
    const { root, keeper: folder } = this.home;
    let keeper = await connectKeeper(folder);
    if (!keeper) await startDetached(root, programs, "keeper", [folder]);
    keeper ??= await connectKeeper(folder);
    if (!keeper) throw new Error(`The keeper does not start. See ${logOf(root, "keeper")}`);
    void keeper.closed.then(() => {
      if (!this.#stopped) this.#ready = sleep(restartMilliseconds).then(() => this.#keep());
    });
  }
}
