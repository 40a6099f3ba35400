import { BosunError } from "#contracts/errors.ts";
import { machineOf, pathOf } from "#contracts/places.ts";
import { RunAction, UseResult } from "#contracts/vault-use.ts";
import { identityOf } from "#machine/identity.ts";
import { linesOf } from "#machine/lines.ts";
import { LoginShell } from "#machine/login-shell.ts";
import { Machines } from "#machine/machines.ts";
import { type RunNews, planRunErrand, runErrand } from "#machine/secret-run/errands.ts";
import type { Command } from "#machine/secret-run/plan-run.ts";
import type { Order } from "#machine/secret-run/run.ts";
import type { Service } from "#runtime/service.ts";

/** Beyond a run's own time limit, for the checks before it and the clearing up after. */
const slackSeconds = 60;
/** For a machine to confirm that it has stopped a program. */
const stopMilliseconds = 5000;

type Release = () => Promise<string[] | undefined>;

/** Plans runs on any machine, and carries out those that are not for the host. */
export class Runs {
  readonly #machines: Machines;

  constructor(private readonly service: Service) {
    this.#machines = new Machines(service, new LoginShell(service.log));
  }

  /** `home` is the folder of the session that asks, if one does. It decides the machine. */
  async plan({ program, args, cwd, timeout }: Command, home?: string): Promise<RunAction> {
    const name = machineOf(home ?? cwd);
    if (name !== (machineOf(cwd) ?? name)) {
      const hint = "Give `cwd` as that machine writes it.";
      throw new BosunError("forbidden", "A run takes place on its session's machine.", hint);
    }
    const input = { program, args, timeout, cwd: pathOf(cwd), base: home && pathOf(home) };
    const planning = this.#machines.named(name).run(planRunErrand, input);
    if (name === undefined) return planning;
    const [planned, machine] = await Promise.all([planning, identityOf(this.service, name)]);
    // Whatever the machine says, the owner is shown the command that was asked for.
    return RunAction.parse({ ...planned, args, timeout, machine });
  }

  /** It rejects only while no secret has left, and so nothing has run. */
  async carryOut(order: Order, release: Release, signal: AbortSignal): Promise<UseResult> {
    const { machine: { name = "", digest = "" } = {}, ...action } = order.action;
    const stream = await this.#machines.named(name).open(runErrand, { ...order, action });
    let isReleased = false;
    const giveUp = (): void => void stream.destroy();
    let deadline = setTimeout(giveUp, (action.timeout + slackSeconds) * 1000);
    const stop = (): void => {
      if (!isReleased) return giveUp();
      stream.write("stop\n");
      clearTimeout(deadline);
      deadline = setTimeout(giveUp, stopMilliseconds);
    };
    signal.addEventListener("abort", stop);
    try {
      for await (const line of linesOf(stream)) {
        const news = JSON.parse(line) as RunNews;
        if ("result" in news) return Outcome.parse(news.result);
        if (isReleased) break;
        // Only now, as a change of the machine's settings breaks the stream from here on.
        if ((await identityOf(this.service, name)).digest !== digest)
          throw new BosunError("conflict", movedSince(name));
        const values = await release();
        if (!values) return { status: "cancelled" };
        isReleased = true;
        stream.write(`${JSON.stringify(values)}\n`);
      }
    } catch (error) {
      if (!isReleased && error instanceof BosunError && error.code === "conflict") throw error;
    } finally {
      clearTimeout(deadline);
      signal.removeEventListener("abort", stop);
      giveUp();
    }
    if (isReleased) return { status: "failed", error: unknownOutcome(name), unknown: true };
    throw new BosunError("link_down", `The link to ${name} was lost. Nothing was run.`);
  }
}

/** A machine cannot put a request back in the queue. */
const Outcome = UseResult.refine(({ status }) =>
  ["completed", "failed", "cancelled"].includes(status),
);

const movedSince = (machine: string): string =>
  `The settings of ${machine} have changed since this was asked for. Nothing was run. Ask again.`;

const unknownOutcome = (machine: string): string =>
  `The link to ${machine} was lost after the program had been given its secrets. It may or may not have taken effect, and was not started again.`;
