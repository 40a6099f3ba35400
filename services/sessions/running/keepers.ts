import type { Machines } from "#machine/machines.ts";
import type { Logger } from "#runtime/log.ts";
import { KeeperLine, type LineListener } from "./keeper-line.ts";

/** A line outlasts its machine's work by this, as more often follows. */
const lingerMilliseconds = 10_000;

/** One line to the keeper of each machine that has work. The host's is always kept. */
export class Keepers {
  readonly #lines = new Map<string | undefined, KeeperLine>();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly machines: Machines,
    private readonly listener: LineListener,
    private readonly log: Logger,
  ) {}

  /** Opens the line if need be. */
  of(machine: string | undefined): KeeperLine {
    let line = this.#lines.get(machine);
    if (line) return line;
    const onGone: LineListener["onGone"] = (gone, error) => {
      this.#lines.delete(machine);
      this.listener.onGone(gone, error);
    };
    line = new KeeperLine(machine, this.machines, { ...this.listener, onGone }, this.log);
    this.#lines.set(machine, line);
    return line;
  }

  closeUnusedSoon(isUsed: (machine: string) => boolean): void {
    if (this.#timer || this.#lines.size <= 1) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      for (const [machine, line] of this.#lines) {
        if (machine === undefined || isUsed(machine)) continue;
        this.#lines.delete(machine);
        line.close();
      }
    }, lingerMilliseconds).unref();
  }
}
