import type { Readable, Writable } from "node:stream";

// A packet is its length (4 bytes) and its bytes.

export function writePacket(stream: Writable, ...parts: Buffer[]): void {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(parts.reduce((sum, part) => sum + part.length, 0));
  // All that one tick writes leaves together.
  if (stream.writableCorked === 0) {
    stream.cork();
    process.nextTick(() => stream.uncork());
  }
  stream.write(Buffer.concat([length, ...parts]));
}

/** A packet past the limit, or one that `receive` throws on, destroys the stream. */
export function readPackets(
  stream: Readable,
  limit: number,
  receive: (packet: Buffer) => void,
): void {
  let held: Buffer[] = [];
  let heldBytes = 0;
  let needed = 4;
  const take = (arrived: Buffer): void => {
    held.push(arrived);
    heldBytes += arrived.length;
    if (heldBytes < needed) return;
    let rest = held.length === 1 ? arrived : Buffer.concat(held);
    while (!stream.destroyed) {
      needed = 4 + (rest.length < 4 ? 0 : rest.readUInt32BE());
      if (needed - 4 > limit) throw new RangeError(`A packet is longer than ${limit} bytes`);
      if (rest.length < needed) break;
      receive(rest.subarray(4, needed));
      rest = rest.subarray(needed);
    }
    held = rest.length > 0 ? [rest] : [];
    heldBytes = rest.length;
  };
  stream.on("data", (arrived: Buffer) => {
    try {
      take(arrived);
    } catch (error) {
      stream.destroy(error as Error);
    }
  });
  stream.resume();
}
