import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { type Socket, connect, createServer } from "node:net";
import { basename, dirname } from "node:path";
import type { Duplex } from "node:stream";
import { BosunError, messageOf } from "#contracts/errors.ts";
import { keeperAddress } from "#machine/keeper/protocol.ts";
import {
  type Greeting,
  type Purpose,
  type Wish,
  lineOf,
  readLine,
  toolsPurpose,
} from "#machine/outpost/protocol.ts";
import { prepareRelayTarget } from "#machine/relay.ts";
import { Channels } from "#runtime/links/channels.ts";
import { joinStreams } from "#runtime/links/join.ts";
import type { Service } from "#runtime/service.ts";
import type { Parts } from "../parts.ts";
import { checkHostTools, refuseIfInUse, refuseIfWorktrees } from "./checks.ts";
import type { Keeping } from "./keeping.ts";
import type { Switchboard } from "./switchboard.ts";

const idleSeconds = Number(process.env.BOSUN_OUTPOST_IDLE_SECONDS) || 3600;

/** Holds the one link to the host, and leads each of its channels where it is meant to go. */
export class Outpost {
  #link: Channels | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(
    private readonly version: string,
    private readonly service: Service,
    private readonly parts: Parts,
    private readonly switchboard: Switchboard,
    private readonly keeping: Keeping,
  ) {
    this.#leaveWhenIdle();
  }

  async accept(socket: Socket): Promise<void> {
    socket.write(lineOf({ version: this.version, pid: process.pid } satisfies Greeting));
    const wish = await readLine<Wish>(socket).catch(() => undefined);
    if (wish === "leave") return this.leave();
    if (wish !== "link") return void socket.destroy();

    // The host has given the old one up, though this end may not have noticed.
    this.#link?.close();
    const onChannel = (purpose: unknown, channel: Duplex): void =>
      this.#lead(purpose as Purpose, channel);
    const link = new Channels(socket, { side: "outpost", patience: 60, onChannel });
    this.#link = link;
    clearTimeout(this.#idle);
    this.service.log.info(`The link ended: ${await link.closed}`);
    if (this.#link !== link) return;
    this.#link = undefined;
    this.#leaveWhenIdle();
  }

  /** Takes the gateway's place for the keeper's relay, which holds calls while there is no link. */
  async relayTools(): Promise<void> {
    const server = createServer({ allowHalfOpen: true }, (socket) => {
      if (this.#link) joinStreams(socket, this.#link.open(toolsPurpose));
      else socket.destroy();
    });
    await once(server.listen(prepareRelayTarget(this.service.home.keeper)), "listening");
  }

  /** The keeper and its agents stay. */
  async leave(): Promise<void> {
    await this.service.stop();
    process.exit(0);
  }

  #lead(purpose: Purpose, channel: Duplex): void {
    const { to } = purpose;
    if (to === "outpost") return this.switchboard.plug(purpose.from, channel);
    if (to === "keeper") return void this.#leadToKeeper(channel);
    if (to === "check") return void answer(channel, checkHostTools(this.service.home));
    if (to === "clear") return void this.#clear(channel, purpose.force);
    // Dev servers listen on either loopback address.
    const options = { allowHalfOpen: true, noDelay: true, autoSelectFamily: true };
    joinStreams(
      channel,
      connect({ host: "localhost", port: to.port, lookup: bothLoopbacks, ...options }),
    );
  }

  async #leadToKeeper(channel: Duplex): Promise<void> {
    await this.keeping.ready();
    joinStreams(channel, connect(keeperAddress(this.service.home.keeper)));
  }

  async #clear(channel: Duplex, force: boolean): Promise<void> {
    const { service, keeping, parts } = this;
    let stopped = false;
    const clear = async (): Promise<void> => {
      const running = await keeping.running();
      refuseIfWorktrees(service.home, parts.worktrees);
      if (!force) refuseIfInUse(service.home, running);
      await keeping.stop();
      stopped = true;
      await service.stop();
      removeFolder(service.home.root);
    };
    await answer(channel, clear());
    if (!stopped) return;
    await Promise.race([once(channel.resume(), "close").catch(() => {}), this.#link?.closed]);
    process.exit(0);
  }

  #leaveWhenIdle(): void {
    this.#idle = setTimeout(async () => {
      const running = await this.keeping.running();
      if (this.#link) return;
      if (this.switchboard.busy) return this.#leaveWhenIdle();
      if (running.length === 0) await this.keeping.stop();
      await this.leave();
    }, idleSeconds * 1000);
  }
}

/** The last one to leave also takes `~/.bosun`, with the Node that Bosun installed there. */
function removeFolder(root: string): void {
  const options = { recursive: true, force: true, maxRetries: 10 };
  rmSync(root, options);
  const shared = dirname(root);
  if (basename(shared) !== ".bosun" || readdirSync(shared).some((name) => name !== "node")) return;
  try {
    rmSync(shared, options);
  } catch {
    // Windows does not let a running program be deleted.
  }
}

function bothLoopbacks(_name: string, _options: unknown, found: Found): void {
  found(null, [
    { address: "127.0.0.1", family: 4 },
    { address: "::1", family: 6 },
  ]);
}

type Found = (error: null, addresses: { address: string; family: number }[]) => void;

async function answer(channel: Duplex, work: Promise<void>): Promise<void> {
  const failed = await work.catch((error: unknown) =>
    error instanceof BosunError ? error : new BosunError("failed", `${messageOf(error)}.`),
  );
  channel.end(lineOf({ failed }));
}
