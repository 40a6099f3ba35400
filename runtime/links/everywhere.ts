import { type Change, type Cursor, applyBatch } from "#contracts/feed.ts";
import type { Link } from "#contracts/links.ts";
import type { Reader } from "../feeds/follower.ts";
import type { EncodedBatch } from "../feeds/topic.ts";

type Stop = () => void;

interface Part {
  ids: Set<string>;
  stop: Stop;
}

/**
 * Follows a feed on the host and on each machine whose link has come up, as one feed. The cursor is
 * the host's, and is void once another machine has added rows, so such a follower later starts afresh.
 */
export function followEverywhere(
  follow: (machine: string | undefined, reader: Reader) => Stop,
  followLinks: (reader: Reader) => Stop,
  reader: Reader,
): Stop {
  const parts = new Map<string, Part>();
  const links = new Map<string, Link>();
  let cursor: Cursor = { epoch: "", revision: 0 };
  let mixed = reader.cursor?.epoch.endsWith("+") ?? false;
  let stopLinks: Stop | undefined;
  const epochOf = (epoch: string): string => (mixed ? `${epoch}+` : epoch);

  function pass(part: Part, changes: Change[], reset?: boolean): Promise<void> | undefined {
    const all = reset ? [...[...part.ids].map((remove) => ({ remove })), ...changes] : changes;
    if (all.length === 0) return undefined;
    if (!mixed) return mix();
    for (const change of all) {
      if ("put" in change) part.ids.add(change.put.id);
      else if ("remove" in change) part.ids.delete(change.remove);
    }
    const { epoch, revision } = cursor;
    const head = { epoch: epochOf(epoch), from: revision, to: revision };
    return reader.onBatch({ ...head, changes: JSON.stringify(all) });
  }

  function onLinks(batch: EncodedBatch): undefined {
    applyBatch(links, { ...batch, changes: JSON.parse(batch.changes) as Change<Link>[] });
    // The rows of a machine that is only down stay as they were last seen.
    for (const [machine, part] of parts) {
      if (links.has(machine)) continue;
      parts.delete(machine);
      part.stop();
      void pass(part, [], true);
    }
    for (const { id, state } of links.values()) {
      if (state !== "up" || parts.has(id)) continue;
      const onBatch: Reader["onBatch"] = ({ changes, reset }) =>
        pass(part, JSON.parse(changes) as Change[], reset);
      const part: Part = { ids: new Set(), stop: follow(id, { onBatch, onError: () => {} }) };
      parts.set(id, part);
    }
  }

  function leaveOthers(): void {
    stopLinks?.();
    stopLinks = undefined;
    for (const part of parts.values()) part.stop();
    parts.clear();
  }

  /** A new epoch begins with a reset. */
  function mix(): undefined {
    mixed = true;
    leaveOthers();
    stopHost();
    stopHost = follow(undefined, ofHost);
  }

  const ofHost: Reader = {
    onBatch(batch) {
      // A reset drops the other machines' rows too, so those are asked for again.
      if (batch.reset) leaveOthers();
      cursor = { epoch: batch.epoch, revision: batch.to };
      stopLinks ??= followLinks({ onBatch: onLinks, onError: () => {} });
      return reader.onBatch({ ...batch, epoch: epochOf(batch.epoch) });
    },
    onError: (error) => reader.onError(error),
  };
  let stopHost = follow(undefined, { ...ofHost, cursor: reader.cursor });
  return () => {
    stopHost();
    leaveOthers();
  };
}
