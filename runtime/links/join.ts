import { type Duplex, finished } from "node:stream";

/** Passes each stream's bytes and its end to the other. If one breaks, so does the other. */
export function joinStreams(one: Duplex, other: Duplex): void {
  for (const [from, to] of [
    [one, other],
    [other, one],
  ] as const) {
    from.pipe(to);
    finished(from, (error) => {
      if (!error) return;
      // One that said all and closed has not failed: its last bytes must still get out.
      if (from.readableEnded) to.unpipe().resume();
      else to.destroy();
    });
  }
}
