import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, type Socket, createServer } from "node:net";
import type { Readable, Writable } from "node:stream";
import type { Host } from "../harness/host.ts";
import { type FarSide, createFarSide } from "../harness/machine.ts";

/** The host's end: a program that is its own stdin and stdout over TCP. */
const client = `
  const socket = net.connect({ port: process.argv[1], host: "127.0.0.1", noDelay: true });
  process.stdin.pipe(socket).pipe(process.stdout);
  socket.on("error", () => {}).on("close", () => process.stdout.write("", () => process.exit()))`;

type Tap = (bytes: Buffer, toward: "machine" | "host", pass: () => void) => boolean | void;

/** A machine whose link is not encrypted, so that a test can read it and cut it at a chosen byte. */
export class TappedMachine {
  /** Sees all bytes before they pass, and holds back those for which it returns false. */
  tap: Tap | undefined;
  /** Whether new connections are turned away. */
  down = false;
  /** Bytes that have gone to the machine. */
  sent = 0;
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer({ noDelay: true, allowHalfOpen: true }, (socket) =>
    this.#serve(socket),
  );

  private constructor(readonly far: FarSide) {}

  static async add(host: Host, name: string, env?: Record<string, string>): Promise<TappedMachine> {
    const wire = new TappedMachine(createFarSide(host, name, { env }));
    await once(wire.#server.listen(0, "127.0.0.1").unref(), "listening");
    const { port } = wire.#server.address() as AddressInfo;
    const command = [host.scratch.node, "-e", client.replaceAll(/\s+/g, " "), String(port)];
    await host.call("machines.add", { machine: name, route: { kind: "prefix", command } });
    return wire;
  }

  cut(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  #serve(socket: Socket): void {
    if (this.down) return void socket.destroy();
    const [program = "", ...args] = this.far.enter;
    const shell = spawn(program, [...args, "sh"], { stdio: ["pipe", "pipe", "ignore"] });
    this.#sockets.add(socket);
    socket.on("error", () => {});
    socket.on("close", () => {
      this.#sockets.delete(socket);
      shell.stdin.destroy();
      shell.stdout.destroy();
    });
    shell.stdin.on("error", () => {});
    this.#carry(socket, shell.stdin, "machine");
    this.#carry(shell.stdout, socket, "host");
  }

  #carry(from: Readable, to: Writable, toward: "machine" | "host"): void {
    from.on("data", (bytes: Buffer) => {
      const pass = (): void => void to.write(bytes);
      if (toward === "machine") this.sent += bytes.length;
      if (this.tap?.(bytes, toward, pass) !== false) pass();
    });
    from.on("end", () => to.end());
  }
}
