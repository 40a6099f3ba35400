import { Duplex } from "node:stream";
import { BosunError } from "#contracts/errors.ts";

// A frame is its kind (1 byte), its sequence number (4 bytes) and its payload.
const Kind = { data: 0, end: 1, credit: 2, cancel: 3 } as const;
const headerBytes = 5;
const dataBytes = 128 * 1024;

/** The most that a sender may have unread at the other end. */
export const windowBytes = 1024 * 1024;

export function brokenStream(): BosunError {
  return new BosunError("unavailable", "The stream was cut off.", "Try again.");
}

/** One end of a two-way stream over any ordered carrier of messages that may lose some. */
export class ByteStream extends Duplex {
  #sent = 0;
  #received = 0;
  #credit = windowBytes;
  #owed = 0;
  #blocked: (() => void) | undefined;

  constructor(private readonly carry: (frame: Buffer) => void) {
    super();
  }

  receive(frame: Buffer): void {
    if (frame.readUInt32BE(1) !== this.#received++ >>> 0) return void this.destroy(brokenStream());
    const payload = frame.subarray(headerBytes);
    switch (frame[0]) {
      case Kind.data:
        this.#owed += payload.length;
        // Another machine is not trusted to keep to its window.
        if (this.#owed > windowBytes) return void this.destroy(brokenStream());
        if (this.push(Buffer.from(payload))) this._read();
        return;
      case Kind.end:
        return void this.push(null);
      case Kind.credit: {
        const blocked = this.#blocked;
        this.#blocked = undefined;
        this.#credit += payload.readUInt32BE();
        return blocked?.();
      }
      default:
        return void this.destroy(brokenStream());
    }
  }

  override _read(): void {
    if (this.#owed < windowBytes / 2) return;
    const credit = Buffer.alloc(4);
    credit.writeUInt32BE(this.#owed);
    this.#owed = 0;
    this.#send(Kind.credit, credit);
  }

  override _write(chunk: Buffer, encoding: BufferEncoding, done: () => void): void {
    let rest = chunk;
    while (rest.length > 0 && this.#credit > 0) {
      const part = rest.subarray(0, Math.min(dataBytes, this.#credit));
      rest = rest.subarray(part.length);
      this.#credit -= part.length;
      this.#send(Kind.data, part);
    }
    if (rest.length === 0) done();
    else this.#blocked = () => this._write(rest, encoding, done);
  }

  override _final(done: () => void): void {
    this.#send(Kind.end);
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    if (!this.readableEnded || !this.writableFinished) this.#send(Kind.cancel);
    done(error);
  }

  #send(kind: number, payload: Buffer = Buffer.alloc(0)): void {
    const header = Buffer.alloc(headerBytes, kind);
    header.writeUInt32BE(this.#sent++ >>> 0, 1);
    this.carry(Buffer.concat([header, payload]));
  }
}
