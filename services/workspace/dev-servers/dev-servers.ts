import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { CheckedInput } from "#contracts/index.ts";
import type { DevServer } from "#contracts/previews.ts";
import type { Terminal } from "#contracts/terminals.ts";
import { chooseAddress } from "#machine/dev-servers/address.ts";
import { keptProcesses } from "#machine/processes/kept.ts";
import { childPrefix } from "#machine/terminal/protocol.ts";
import type { Service } from "#runtime/service.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Terminals } from "../terminals/operations.ts";

const size = { columns: 120, rows: 30 };
const searchedLines = 1000;
const searchMilliseconds = 10 * 60_000;
/** A script may start several servers, and the one with the pages need not be the first. */
const settleMilliseconds = 15_000;

/** Each runs in a terminal of its session, so the keeper holds it and its output. */
export class DevServers {
  readonly rows: Collection<DevServer>;
  /** Emits a session's id when its row changes. */
  readonly #changes = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly service: Service,
    private readonly terminals: Terminals,
  ) {
    this.rows = new Collection(service.store, "dev_servers");
    terminals.events.on("ended", (terminal, ended) => {
      const server = this.rows.all().find((each) => each.terminal === terminal);
      if (server) this.#end(server, ended);
    });
    for (const server of this.rows.all()) {
      const terminal = terminals.rows.get(server.terminal);
      if (!terminal || terminal.ended) this.#end(server, terminal?.ended);
      else if (server.state === "starting") void this.#search(server);
    }
  }

  async start(input: CheckedInput<"devServers.start">): Promise<DevServer> {
    const { session, cwd, recipe, terminal, program, port, by } = input;
    const known = this.rows.get(session);
    if (known?.terminal === terminal) return known;
    await this.stop(session, true);
    const server: DevServer = {
      id: session,
      cwd,
      recipe,
      terminal,
      confined: program.inside !== undefined,
      state: "starting",
      chosenPort: port,
      path: "/",
      startedAt: Date.now(),
    };
    // First, so that no crash leaves a server running that is not listed.
    this.#put(server);
    try {
      await this.terminals.start({ id: terminal, session, name: "Preview", program, size, by });
    } catch (error) {
      this.rows.remove(session);
      throw error;
    }
    void this.#search(server);
    return server;
  }

  async stop(session: string, keep: boolean): Promise<void> {
    const terminal = this.rows.get(session)?.terminal;
    if (terminal && this.terminals.rows.get(terminal)) await this.terminals.close(terminal);
    if (!keep) this.rows.remove(session);
  }

  async logs(session: string, lines: number): Promise<string> {
    const terminal = this.rows.get(session)?.terminal;
    return (terminal && lines > 0 && (await this.terminals.held.text(terminal, lines))) || "";
  }

  async whileStarting(session: string, seconds: number): Promise<void> {
    const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
    while (this.rows.get(session)?.state === "starting" && !signal.aborted)
      await once(this.#changes, session, { signal }).catch(() => {});
  }

  /** Only a port on which its own processes listen is ever registered. */
  async locate(session: string): Promise<void> {
    const before = this.rows.get(session);
    if (!before || before.state === "ended") return;
    const processes = await keptProcesses(this.service.home.keeper, [
      childPrefix + before.terminal,
    ]);
    const ports = processes.flatMap((each) => each.ports);
    const logs = await this.logs(session, ports.length > 0 ? searchedLines : 0);
    const server = this.rows.get(session);
    if (server?.terminal !== before.terminal || server.state === "ended") return;
    // What it printed at its start may have been cleared or scrolled away since.
    const settled = Date.now() - server.startedAt > settleMilliseconds;
    if (settled && server.port && ports.includes(server.port)) return;
    const address = chooseAddress(ports, logs, server.chosenPort);
    this.#put({ ...server, port: undefined, ...address, state: address ? "running" : "starting" });
  }

  /** No system tells when a process begins to listen, so this looks again, ever less often. */
  async #search({ id, terminal }: DevServer): Promise<void> {
    const began = performance.now();
    for (let waited = 0; waited < searchMilliseconds; waited = performance.now() - began) {
      const server = this.rows.get(id);
      if (server?.terminal !== terminal || server.state === "ended") return;
      if (server.state === "running" && waited > settleMilliseconds) return;
      const pause = server.state === "running" ? waited : waited / 8;
      await sleep(Math.min(60 + pause, 5000), undefined, { ref: false });
      await this.locate(id).catch((err: unknown) => this.service.log.debug({ err }, "No port"));
    }
  }

  /** Searches for a server that has stopped listening, as some do while they restart. */
  async relocate(session: string): Promise<void> {
    const wasRunning = this.rows.get(session)?.state === "running";
    await this.locate(session);
    const server = this.rows.get(session);
    if (wasRunning && server?.state === "starting") void this.#search(server);
  }

  #end(server: DevServer, ended: Terminal["ended"]): void {
    if (server.state === "ended") return;
    const exit = ended?.signal ?? `code ${ended?.code}`;
    const ending = ended?.how === "exited" ? `exited with ${exit}` : (ended?.how ?? "stopped");
    this.#put({ ...server, state: "ended", port: undefined, ending });
  }

  #put(server: DevServer): void {
    this.rows.put(server);
    this.#changes.emit(server.id);
  }
}
