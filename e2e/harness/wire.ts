import { once } from "node:events";
import { type AddressInfo, type Socket, connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** A TCP proxy on loopback that stands for a network. It never keeps the tests from ending. */
export class Wire {
  port = 0;
  /** Added to each round trip, half each way. It can be changed at any time. */
  delay = 0;
  /** How many connections it has let through. */
  connections = 0;
  readonly #sockets = new Set<Socket>();
  #state: "up" | "cut" | "stalled" = "up";
  #held: (() => void)[] = [];

  static async to(port: number): Promise<Wire> {
    const wire = new Wire();
    const server = createServer({ noDelay: true }, (near) => wire.#carry(near, port));
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    wire.port = (server.address() as AddressInfo).port;
    return wire;
  }

  /** Resets every connection, and new ones too until `mend`. */
  cut(): void {
    this.#state = "cut";
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Passes nothing on and tells nobody, like a laptop that was closed. */
  stall(): void {
    this.#state = "stalled";
  }

  mend(): void {
    this.#state = "up";
    for (const go of this.#held.splice(0)) go();
  }

  #carry(near: Socket, port: number): void {
    if (this.#state === "cut") return void near.resetAndDestroy();
    this.connections++;
    const far = connect({ port, host: "127.0.0.1", noDelay: true });
    this.#forward(near, far);
    this.#forward(far, near);
  }

  #forward(from: Socket, to: Socket): void {
    this.#sockets.add(from.unref());
    // In order, and each as late as the delay says, however many are on their way.
    let earlier: Promise<unknown> = Promise.resolve();
    const later = (pass: () => void): void => {
      const due = this.delay > 0 && sleep(this.delay / 2, undefined, { ref: false });
      earlier = Promise.all([earlier, due])
        .then(async () => {
          if (this.#state === "stalled") await new Promise<void>((go) => this.#held.push(go));
        })
        .then(pass);
    };
    from.on("data", (chunk) => later(() => to.write(chunk)));
    from.on("error", () => {});
    from.on("close", () => {
      this.#sockets.delete(from);
      later(() => to.end());
    });
  }
}
