import { text } from "node:stream/consumers";
import { BosunError } from "#contracts/errors.ts";
import { machineOf, pathOf } from "#contracts/places.ts";
import type { Program } from "#machine/keeper/protocol.ts";
import type { Sandbox } from "#machine/sandbox/sandbox.ts";
import { confineAgent, guardSandbox, releaseSandbox } from "#machine/sessions/sandboxes.ts";
import { OneAtATime } from "#runtime/one-at-a-time.ts";
import type { Service } from "#runtime/service.ts";
import { Settings } from "#runtime/store/settings.ts";
import { endProcess } from "../conversation/outbox.ts";
import type { Conversation } from "../conversation/state.ts";
import { addNotice } from "../conversation/updates.ts";
import type { Parts } from "../parts.ts";
import { needsOf } from "./settings.ts";

interface Held extends Sandbox {
  session: string;
  machine?: string;
  /** The keeper's id for the agent in it. */
  child: string;
  /** It holds the session's dev server instead, and stays until that is stopped. */
  preview?: "held" | "stopped";
}

/** The sandboxes of running agents. They are stored, as the agents outlive this process. */
export class Sandboxes {
  readonly #stored: Settings<{ sandboxes: Held[] }>;
  /** Those whose release has been tried since their machine last connected. */
  readonly #released = new WeakSet<Held>();
  /** A machine's sandboxes share fillers, so one must not be cleared away while another is being made. */
  readonly #work = new OneAtATime();

  constructor(
    private readonly service: Service,
    private readonly parts: Parts,
  ) {
    this.#stored = new Settings(service.store, { sandboxes: [] as Held[] });
    parts.runners.onSaved(() => this.#releaseEnded());
    parts.hooks.connected.push((machine) => {
      for (const held of this.#on(machine)) {
        this.#released.delete(held);
        if (this.#isLive(held)) this.#watch(held).catch((error) => this.#warn(error));
      }
      this.#releaseEnded();
    });
  }

  wrap(program: Program, state: Conversation): Promise<Program> {
    return this.#wrap(program, state, program.cwd, { child: state.process?.child ?? "" });
  }

  /** It may write where the agent may, but for the agent's own state. */
  async wrapPreview(
    program: Program,
    state: Conversation,
    child: string,
    room?: string,
  ): Promise<Program> {
    const project = pathOf(await this.parts.realPlace(state.cwd));
    return this.#wrap(program, state, project, { child, preview: "held" }, room);
  }

  releasePreview(session: string): void {
    const own = this.#all.filter((held) => held.session === session && held.preview === "held");
    if (own.length === 0) return;
    for (const held of own) held.preview = "stopped";
    this.#stored.change({ sandboxes: [...this.#all] });
    this.#releaseEnded();
  }

  #wrap(
    program: Program,
    { id: session, agent, cwd }: Conversation,
    project: string,
    holds: Pick<Held, "child" | "preview">,
    room?: string,
  ): Promise<Program> {
    const machine = machineOf(cwd);
    return this.#work.run(machine ?? "", async () => {
      if (project !== pathOf(cwd)) {
        const message = `${pathOf(cwd)} has become a link, so its agent would be let into ${project}.`;
        throw new BosunError(
          "forbidden",
          message,
          "Put the folder back, or start a session there.",
        );
      }
      const needs = {
        ...needsOf(this.service.store, agent, program, machine),
        ...(holds.preview && { kind: "", room }),
        project,
      };
      const made = await this.parts.machines.named(machine).run(confineAgent, { program, needs });
      const { folder, guards } = made;
      const held = { folder, guards, session, machine, ...holds };
      this.#stored.change({ sandboxes: [...this.#all, held] });
      await this.#watch(held);
      this.#releaseEnded();
      return made.program;
    });
  }

  get #all(): Held[] {
    return this.#stored.values.sandboxes;
  }

  #on(machine: string | undefined): Held[] {
    return this.#all.filter((held) => held.machine === machine);
  }

  #isLive({ child, preview }: Held): boolean {
    if (preview) return preview === "held";
    return this.parts.runners.active().some(({ state }) => state.process?.child === child);
  }

  async #watch(held: Held): Promise<void> {
    const { machines, runners } = this.parts;
    const news = await machines.named(held.machine).open(guardSandbox, held);
    const onLost = (path: string): void => {
      if (!path || !this.#isLive(held)) return;
      if (held.preview) {
        const stopping = this.service.call("devServers.stop", {
          session: held.session,
          keep: true,
        });
        return void stopping.catch((error) => this.#warn(error));
      }
      runners.openEvenIfDeleted(held.session).perform((step) => {
        const notice = `${path} was replaced from outside, so the sandbox no longer protected it and the agent was stopped. Send a prompt to go on in a new one.`;
        if (step.state.turn) addNotice(step, "warning", notice);
        endProcess(step);
      });
    };
    // After a cut it is watched again as the machine connects.
    text(news).then(onLost, () => {});
  }

  #releaseEnded(): void {
    for (const held of this.#all) {
      if (this.#released.has(held) || this.#isLive(held)) continue;
      this.#released.add(held);
      this.#work
        .run(held.machine ?? "", () => this.#release(held))
        .catch((error) => this.#warn(error));
    }
  }

  async #release(held: Held): Promise<void> {
    const others = this.#on(held.machine).filter((other) => other !== held);
    try {
      await this.parts.machines.named(held.machine).run(releaseSandbox, { sandbox: held, others });
    } catch (error) {
      if ((error as BosunError).code !== "not_found") throw error;
    }
    this.#stored.change({ sandboxes: this.#all.filter((other) => other !== held) });
  }

  #warn(error: unknown): void {
    this.service.log.warn({ err: error }, "A sandbox could not be watched or cleared away");
  }
}
