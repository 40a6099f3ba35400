import type { Duplex } from "node:stream";
import { ByteStream, brokenStream } from "../bus/byte-stream.ts";
import { readPackets, writePacket } from "./packets.ts";

// A packet is its kind (1 byte), its channel (4 bytes), and JSON or a frame of that channel.
const Kind = { open: 0, frame: 1, beat: 2 } as const;
const headerBytes = 5;
const largestPacket = 256 * 1024;
const beatMilliseconds = 5000;

export interface ChannelOptions {
  /** The two ends number their channels apart. */
  side: "host" | "outpost";
  /** After so many seconds without a byte, the other end counts as gone. */
  patience: number;
  /** The other end opened a channel. Nothing vouches for its `purpose`. */
  onChannel(purpose: unknown, channel: Duplex): void;
}

/** Any number of byte streams over one, each with its own flow control. */
export class Channels {
  /** Resolves with the reason, as a sentence. */
  readonly closed: Promise<string>;
  readonly #channels = new Map<number, ByteStream>();
  #next: number;

  constructor(
    private readonly stream: Duplex,
    private readonly options: ChannelOptions,
  ) {
    this.#next = options.side === "host" ? 1 : 2;
    const heart = this.#keepAlive();
    this.closed = new Promise((resolve) => {
      const close = (error?: Error): void => {
        resolve(error?.message ?? "The connection was closed.");
        clearInterval(heart);
        stream.destroy();
        for (const channel of this.#channels.values()) channel.destroy(brokenStream());
      };
      stream.on("error", close).on("end", close);
      stream.on("close", () => close());
      if (stream.destroyed) close();
    });
    readPackets(stream, largestPacket, (packet) => this.#receive(packet));
  }

  /** It can be written to at once. If the other end refuses it, it breaks. */
  open(purpose: unknown): Duplex {
    const id = this.#next;
    this.#next = (id + 2) >>> 0;
    this.#send(Kind.open, id, Buffer.from(JSON.stringify(purpose)));
    const channel = this.#add(id);
    return this.stream.destroyed ? channel.destroy(brokenStream()) : channel;
  }

  close(reason?: string): void {
    this.stream.destroy(reason === undefined ? undefined : new Error(reason));
  }

  #receive(packet: Buffer): void {
    const id = packet.readUInt32BE(1);
    const payload = packet.subarray(headerBytes);
    if (packet[0] === Kind.frame) return this.#channels.get(id)?.receive(payload);
    if (packet[0] !== Kind.open) return;
    if (id % 2 === this.#next % 2 || this.#channels.has(id))
      throw new RangeError("The other end opened a channel that is not its own.");
    this.options.onChannel(JSON.parse(payload.toString()), this.#add(id));
  }

  #add(id: number): ByteStream {
    const channel = new ByteStream((frame) => this.#send(Kind.frame, id, frame));
    this.#channels.set(id, channel);
    return channel.on("error", () => {}).on("close", () => this.#channels.delete(id));
  }

  #send(kind: number, id: number, payload: Buffer = Buffer.alloc(0)): void {
    if (!this.stream.writable) return;
    const header = Buffer.alloc(headerBytes, kind);
    header.writeUInt32BE(id, 1);
    writePacket(this.stream, header, payload);
  }

  /** It counts beats and reads no clock, so that a computer that wakes does not blame the link. */
  #keepAlive(): NodeJS.Timeout {
    const { patience } = this.options;
    let silentBeats = 0;
    this.stream.on("data", () => (silentBeats = 0));
    return setInterval(() => {
      if (++silentBeats * beatMilliseconds > patience * 1000)
        this.close(`Nothing has come from there for ${patience} seconds.`);
      else this.#send(Kind.beat, 0);
    }, beatMilliseconds);
  }
}
