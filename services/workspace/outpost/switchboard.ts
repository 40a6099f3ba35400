import type { Duplex } from "node:stream";
import type { ServiceName } from "#contracts/callers.ts";
import { isOperation, routes } from "#contracts/routes.ts";
import { errandCall } from "#machine/outpost/protocol.ts";
import { senderOf, subjects, tailOf } from "#runtime/bus/subjects.ts";
import { ChannelCarrier } from "#runtime/links/channel-carrier.ts";

/** Past the longest wait for a link to come back with a call still waiting. */
const keptMilliseconds = 15 * 60_000;
const keptBytes = 16 * 2 ** 20;

/** Calls and replies alike begin with it. */
function ticketOf(message: string | Buffer): string | undefined {
  return /^\{"ticket":"([^"]+)"/.exec(message.slice(0, 64).toString())?.[1];
}

/**
 * The outpost's carrier, with one channel for each of the host's services. A link is cut far more
 * often than a service crashes, so it keeps the latest replies, and no call that is sent again acts twice.
 */
export class Switchboard extends ChannelCarrier {
  readonly #channels = new Map<string, Duplex>();
  /** By ticket. */
  readonly #running = new Set<string>();
  readonly #replies = new Map<string, { at: number; reply: string }>();
  #replyBytes = 0;

  constructor() {
    super("workspace");
  }

  /** Whether a call is being worked on. */
  get busy(): boolean {
    return this.#running.size > 0;
  }

  plug(service: ServiceName, channel: Duplex): void {
    this.#channels.get(service)?.destroy();
    this.#channels.set(service, channel);
    this.emit("gap", service);
    channel.on("close", () => {
      if (this.#channels.get(service) !== channel) return;
      this.#channels.delete(service);
      this.emit("gap", service);
    });
    this.read(channel, (subject, message) => {
      if (senderOf(subject) !== service) throw new Error(`${service} spoke for another service`);
      if (!this.#isRepeated(subject, message)) this.deliver(subject, message);
    });
  }

  publish(subject: string, message: string | Buffer): void {
    const [to = "", , kind] = subject.split(".");
    if (kind === "reply") this.#keep(message.toString());
    const channel = this.#channels.get(to);
    if (channel) this.write(channel, subject, message);
  }

  /** A stream or a feed is tied to its channel, so the call that opens one must run again. */
  #isRepeated(subject: string, message: Buffer): boolean {
    const name = tailOf(subject);
    const plain = name === errandCall || (isOperation(name) && !routes[name].bytes);
    const ticket = plain ? ticketOf(message) : undefined;
    if (ticket === undefined) return false;
    const kept = this.#replies.get(ticket);
    if (kept) this.publish(subjects.reply(senderOf(subject), this.self), kept.reply);
    if (kept || this.#running.has(ticket)) return true;
    this.#running.add(ticket);
    return false;
  }

  #keep(reply: string): void {
    const ticket = ticketOf(reply);
    if (ticket === undefined || !this.#running.delete(ticket)) return;
    const now = Date.now();
    for (const [oldest, kept] of this.#replies) {
      if (this.#replyBytes <= keptBytes && now - kept.at < keptMilliseconds) break;
      this.#replies.delete(oldest);
      this.#replyBytes -= kept.reply.length;
    }
    this.#replies.set(ticket, { at: now, reply });
    this.#replyBytes += reply.length;
  }
}
