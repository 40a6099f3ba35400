import { EventEmitter } from "node:events";
import type { ServiceName } from "#contracts/callers.ts";

interface CarrierEvents {
  /** Messages between here and that service (or any, if undefined) may have been lost. */
  gap: [service: ServiceName | undefined];
}

export type Receive = (subject: string, message: Buffer) => void;

/**
 * What calls, streams and feeds travel on: the bus, or a link to another machine. It delivers in
 * order and at most once, and says when it may not have.
 */
export abstract class Carrier extends EventEmitter<CarrierEvents> {
  constructor(readonly self: ServiceName) {
    super();
    this.setMaxListeners(0);
  }

  abstract publish(subject: string, message: string | Buffer): void;

  /** The message may share memory with the connection: copy what outlives the call. */
  abstract subscribe(pattern: string, receive: Receive): void;

  /** Tells the other services to ask again. Call it once all subscriptions are made. */
  announce(): void {}

  async close(): Promise<void> {}
}
