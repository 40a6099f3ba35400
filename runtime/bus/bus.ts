import { sign } from "node:crypto";
import {
  type Authenticator,
  type Msg,
  type NatsConnection,
  connect,
  headers,
} from "@nats-io/transport-node";
import type { ServiceName } from "#contracts/callers.ts";
import type { Logger } from "../log.ts";
import { Carrier, type Receive } from "./carrier.ts";
import { senderOf, subjects } from "./subjects.ts";

export interface BusAccess {
  url: string;
  /** This service's NKey. */
  publicKey: string;
  /** Its private half, as PKCS #8 in base64. */
  privateKey: string;
}

/** Half of NATS's default `max_payload`. */
const partBytes = 512 * 1024;

/** Core NATS, for messages of any size. */
export class Bus extends Carrier {
  #announced = false;

  private constructor(
    self: ServiceName,
    private readonly connection: NatsConnection,
  ) {
    super(self);
    this.subscribe(subjects.up("*"), (subject) => {
      if (senderOf(subject) !== self) this.emit("gap", senderOf(subject));
    });
  }

  static async connect(self: ServiceName, access: BusAccess, log: Logger): Promise<Bus> {
    const connection = await connect({
      servers: access.url,
      name: self,
      authenticator: authenticatorOf(access),
      waitOnFirstConnect: true,
      maxReconnectAttempts: -1,
      reconnectTimeWait: 25,
      reconnectJitter: 25,
    });
    const bus = new Bus(self, connection);
    void bus.#watch(log);
    return bus;
  }

  override announce(): void {
    this.#announced = true;
    this.publish(subjects.up(this.self), "");
  }

  publish(subject: string, message: string | Buffer): void {
    const bytes = typeof message === "string" ? Buffer.from(message) : message;
    if (bytes.length <= partBytes) return this.connection.publish(subject, bytes);
    for (let offset = 0; offset < bytes.length; offset += partBytes) {
      const part = headers();
      part.set("offset", String(offset));
      part.set("total", String(bytes.length));
      this.connection.publish(subject, bytes.subarray(offset, offset + partBytes), {
        headers: part,
      });
    }
  }

  subscribe(pattern: string, receive: Receive): void {
    const partial = new Map<string, { whole: Buffer; filled: number }>();

    // A subject has one sender, so its parts come in order. With one missing, the message is lost.
    const join = ({ subject, data, headers: part }: Msg): Buffer | undefined => {
      if (!part) return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
      const offset = Number(part.get("offset"));
      if (offset === 0)
        partial.set(subject, { whole: Buffer.allocUnsafe(Number(part.get("total"))), filled: 0 });
      const message = partial.get(subject);
      if (message?.filled !== offset) return undefined;
      message.whole.set(data, offset);
      message.filled += data.length;
      if (message.filled < message.whole.length) return undefined;
      partial.delete(subject);
      return message.whole;
    };

    this.connection.subscribe(pattern, {
      callback: (error, message) => {
        if (error) throw error;
        const whole = join(message);
        if (whole) receive(message.subject, whole);
      },
    });
  }

  override async close(): Promise<void> {
    this.#announced = false;
    await this.connection.close();
  }

  async #watch(log: Logger): Promise<void> {
    for await (const status of this.connection.status()) {
      if (status.type === "error") log.error({ err: status.error }, "The bus refused a message");
      if (status.type === "disconnect") log.warn("Lost the bus");
      if (status.type !== "reconnect") continue;
      log.info("Reconnected to the bus");
      if (this.#announced) this.announce();
      this.emit("gap", undefined);
    }
    // The client gives up only when its key is refused, which means that a new host has taken over.
    if (this.#announced) throw new Error("The bus closed the connection for good");
  }
}

/** The client's own signs in script, which would be a tenth of a service's start. */
export function authenticatorOf({ publicKey, privateKey }: Omit<BusAccess, "url">): Authenticator {
  const key = { key: Buffer.from(privateKey, "base64"), format: "der", type: "pkcs8" } as const;
  return (nonce = "") => ({
    nkey: publicKey,
    sig: sign(null, Buffer.from(nonce), key).toString("base64url"),
  });
}
