import { posix } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import { machineOf, pathOf, placeOf } from "#contracts/places.ts";
import type { Recipe } from "#contracts/previews.ts";
import { childPrefix } from "#machine/terminal/protocol.ts";
import { newId } from "#runtime/ids.ts";
import { OneAtATime } from "#runtime/one-at-a-time.ts";
import type { Service } from "#runtime/service.ts";
import type { Sandboxes } from "../confinement/sandboxes.ts";
import type { Parts } from "../parts.ts";

/** Starts and stops a session's dev server, in a sandbox if the session is confined. */
export class Starter {
  readonly #turns = new OneAtATime();

  constructor(
    private readonly service: Service,
    private readonly parts: Parts,
    private readonly sandboxes: Sandboxes,
  ) {}

  start(
    session: string,
    recipe: Recipe,
    port: number | undefined,
    by: "user" | "agent",
  ): Promise<void> {
    const { service, sandboxes } = this;
    return this.#turns.run(session, async () => {
      const { cwd } = this.parts.records.require(session);
      // Planned twice: a start that must fail leaves the old server, whose port the new one takes.
      await service.call("devServers.plan", { cwd, recipe });
      await this.#stop(session, true);
      const plan = await service.call("devServers.plan", { cwd, recipe });
      const terminal = newId();
      const { state } = this.parts.runners.open(session);
      const plain = { ...plan, cwd: pathOf(plan.cwd) };
      // Bosun's static server may lie in the data folder, which a sandbox hides.
      const room = recipe.command.length === 0 ? posix.dirname(plan.args[0] ?? "") : undefined;
      try {
        // Whoever starts it, it runs or reads files that the agent can write.
        const made = state.confined
          ? await sandboxes.wrapPreview(plain, state, childPrefix + terminal, room)
          : plain;
        const program = { ...made, cwd: placeOf(machineOf(cwd), made.cwd) };
        const input = { session, cwd, recipe, terminal, program, port, by };
        await service.call("devServers.start", input);
        // Confining a session ends only the server that it finds.
        if (made === plain && this.parts.records.require(session).confined)
          throw new BosunError(
            "conflict",
            "The session was confined meanwhile.",
            "Start it again.",
          );
      } catch (error) {
        await this.#stop(session, true).catch(() => {});
        throw error;
      }
    });
  }

  stop(session: string): Promise<void> {
    return this.#turns.run(session, () => this.#stop(session, false));
  }

  async #stop(session: string, keep: boolean): Promise<void> {
    await this.service.call("devServers.stop", { session, keep });
    this.sandboxes.releasePreview(session);
  }
}
