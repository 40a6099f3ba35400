import type { Duplex } from "node:stream";
import { Carrier, type Receive } from "../bus/carrier.ts";
import { readPackets, writePacket } from "./packets.ts";

/** Past the largest call and the largest reply. */
const largestMessage = 256 * 2 ** 20;

/** Carries messages over channels of a link. Each is its subject, a line end, and its bytes. */
export abstract class ChannelCarrier extends Carrier {
  readonly #subscriptions: { words: string[]; receive: Receive }[] = [];

  subscribe(pattern: string, receive: Receive): void {
    this.#subscriptions.push({ words: pattern.split("."), receive });
  }

  protected write(channel: Duplex, subject: string, message: string | Buffer): void {
    const bytes = typeof message === "string" ? Buffer.from(message) : message;
    if (channel.writable) writePacket(channel, Buffer.from(`${subject}\n`), bytes);
  }

  /** A message that makes its receiver throw breaks the channel, and nothing else. */
  protected read(channel: Duplex, receive: Receive): void {
    channel.on("error", () => {}).on("end", () => channel.destroy());
    readPackets(channel, largestMessage, (packet) => {
      const end = packet.indexOf("\n");
      receive(packet.toString("utf8", 0, end), packet.subarray(end + 1));
    });
  }

  protected deliver(subject: string, message: Buffer): void {
    const given = subject.split(".");
    for (const { words, receive } of this.#subscriptions) {
      const fits = words.every((word, at) => word === "*" || word === ">" || word === given[at]);
      if (fits) receive(subject, message);
    }
  }
}
