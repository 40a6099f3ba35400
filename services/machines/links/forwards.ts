import { once } from "node:events";
import { type AddressInfo, type Server, type Socket, createServer } from "node:net";
import { BosunError } from "#contracts/errors.ts";
import type { Forward } from "#contracts/links.ts";
import type { Purpose } from "#machine/outpost/protocol.ts";
import { joinStreams } from "#runtime/links/join.ts";
import { OneAtATime } from "#runtime/one-at-a-time.ts";
import type { Service } from "#runtime/service.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Links } from "./links.ts";

const idOf = (machine: string, port: number): string => `${machine}:${port}`;

/** Ports of other machines on the host's loopback. The host listens whether or not the link is up. */
export class Forwards {
  readonly rows: Collection<Forward>;
  readonly #listeners = new Map<string, () => void>();
  readonly #turns = new OneAtATime();

  constructor(
    service: Service,
    private readonly links: Links,
  ) {
    this.rows = new Collection(service.store, "forwards");
    for (const row of this.rows.all()) {
      this.open(row.machine, row.port, row.local).catch(({ message }: BosunError) =>
        this.rows.put({ ...row, problem: message }),
      );
    }
  }

  open(machine: string, port: number, wished: number | undefined): Promise<Forward> {
    const id = idOf(machine, port);
    return this.#turns.run(id, async () => {
      const known = this.#listeners.has(id) ? this.rows.get(id) : undefined;
      if (known && known.local === (wished ?? known.local)) return known;
      const sockets = new Set<Socket>();
      const server = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => {
        sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
        this.#lead(socket, machine, port).catch(() => socket.destroy());
      });
      const local = await listen(server, wished ?? port).catch((error: NodeJS.ErrnoException) => {
        if (wished === undefined) return listen(server, 0);
        const message = `The host cannot listen on port ${wished} (${error.code}).`;
        throw new BosunError("conflict", message, "Choose another local port.");
      });
      this.#listeners.get(id)?.();
      this.#listeners.set(id, () => {
        server.close();
        for (const socket of sockets) socket.destroy();
      });
      const row = { id, machine, port, local };
      this.rows.put(row);
      return row;
    });
  }

  close(machine: string, port: number): void {
    const id = idOf(machine, port);
    if (!this.rows.get(id)) {
      const message = `Port ${port} of ${machine} is not forwarded.`;
      throw new BosunError("not_found", message, "`bosun ports` lists those that are.");
    }
    this.#listeners.get(id)?.();
    this.#listeners.delete(id);
    this.rows.remove(id);
  }

  closeAll(machine: string): void {
    for (const row of this.rows.all()) if (row.machine === machine) this.close(machine, row.port);
  }

  async #lead(socket: Socket, machine: string, port: number): Promise<void> {
    const { channels } = await this.links.to(machine).connect();
    joinStreams(socket, channels.open({ to: { port }, from: "machines" } satisfies Purpose));
  }
}

async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}
