import { connect } from "node:net";
import type { Duplex } from "node:stream";
import { BosunError } from "#contracts/errors.ts";
import {
  type Ability,
  type Command,
  type Hello,
  RecordKind,
  type SpoolRecord,
  decodeRecords,
  isPrivateAddress,
  keeperAddress,
  sizeOfRecord,
} from "./protocol.ts";

/** One connection to a keeper. Commands sent as it closes are lost, and safe to send again. */
export interface KeeperConnection extends Hello {
  send(command: Command): void;
  /** Resolves when either side has closed it, as when the keeper exits. */
  closed: Promise<void>;
  close(): void;
}

/** Resolves with undefined if no keeper serves the folder. */
export function connectKeeper(
  folder: string,
  onRecords?: (records: SpoolRecord[]) => void,
): Promise<KeeperConnection | undefined> {
  const address = keeperAddress(folder);
  if (!isPrivateAddress(address)) return Promise.resolve(undefined);
  return greetKeeper(connect(address), onRecords);
}

/** Speaks to the keeper at the other end of a stream. Resolves with undefined if none answers. */
export function greetKeeper(
  socket: Duplex,
  onRecords: (records: SpoolRecord[]) => void = () => {},
): Promise<KeeperConnection | undefined> {
  const closed = new Promise<void>((resolve) => socket.on("close", () => resolve()));
  const send = (command: Command): void => void socket.write(`${JSON.stringify(command)}\n`);
  socket.on("error", () => {}).on("end", () => socket.destroy());

  return new Promise((resolve) => {
    void closed.then(() => resolve(undefined));
    readRecords(socket, (records) => {
      const [first] = records;
      if (first?.kind !== RecordKind.hello) return onRecords(records);
      try {
        const hello = JSON.parse(first.payload.toString()) as Hello;
        resolve({ ...hello, send, closed, close: () => void socket.destroy() });
      } catch {
        socket.destroy();
      }
    });
  });
}

/** An upgrade leaves the old keeper running, which would silently ignore what it does not know. */
export function requireAbility({ can }: Hello, ability: Ability): void {
  if (can?.includes(ability)) return;
  throw new BosunError(
    "conflict",
    "The keeper that is running comes from an older Bosun, and cannot do this.",
    "When no turn is running, run `bosun down` and then `bosun up`.",
  );
}

const largestRecord = 256 * 2 ** 20;

function readRecords(socket: Duplex, onRecords: (records: SpoolRecord[]) => void): void {
  let held: Buffer[] = [];
  let heldBytes = 0;
  let needed = 0;
  socket.on("data", (arrived: Buffer) => {
    held.push(arrived);
    heldBytes += arrived.length;
    if (heldBytes < needed) return;
    const bytes = held.length === 1 ? arrived : Buffer.concat(held);
    const { records, used } = decodeRecords(bytes);
    const rest = bytes.subarray(used);
    held = rest.length > 0 ? [rest] : [];
    heldBytes = rest.length;
    needed = sizeOfRecord(rest);
    // No keeper sends such a size, and waiting for it would take all memory.
    if (needed > largestRecord || needed <= rest.length) socket.destroy();
    if (records.length > 0) onRecords(records);
  });
}
