import type { Calls } from "#client/calls.ts";
import { BosunError } from "#contracts/errors.ts";
import { hasEnded } from "#contracts/run-states.ts";
import type { Run } from "#contracts/runs.ts";
import { openFeeds } from "../host/feeds.ts";
import { sayQuietly } from "../output.ts";
import { TurnStream } from "../turn/stream.ts";

/** Gives each state of a run to `look`, until that is content. */
export async function watchRun(
  host: Calls,
  id: string,
  look: (run: Run) => boolean | Promise<boolean>,
): Promise<Run> {
  const feeds = openFeeds(() => {
    // A call knows whether Bosun is restarting or has stopped, and in that case gives up.
    host.call("runs.get", { run: id }).catch((error) => fail(error));
  });
  let fail = (_error: unknown): void => {};
  let looked: Promise<unknown> = Promise.resolve();
  return new Promise<Run>((resolve, reject) => {
    fail = reject;
    feeds.follow("runs.one", {
      scope: id,
      onError: reject,
      onBatch({ changes }) {
        const change = changes.at(-1);
        if (change && "remove" in change && change.remove === id)
          reject(new BosunError("not_found", `Run ${id} is gone.`));
        if (!change || !("put" in change)) return;
        looked = looked.then(async () => (await look(change.put)) && resolve(change.put), reject);
      },
    });
  }).finally(() => feeds.close());
}

/** Shows a run's timeline and its agent's turn as they happen, until it ends. */
export function showRun(host: Calls, id: string): Promise<Run> {
  let said = 0;
  let shown: { session: string; stream: TurnStream } | undefined;
  const closeStream = async (): Promise<void> => {
    const { session, stream } = shown ?? {};
    shown = undefined;
    if (!session) return;
    const turn = host.call("sessions.wait", { session, turn: 1, seconds: 0 });
    await stream?.close(await turn.catch(() => undefined));
  };
  return watchRun(host, id, async (run) => {
    const { session, kind, events } = run;
    if (shown && shown.session !== session) await closeStream();
    const isNew = session && !shown && kind === "prompt";
    const before = events.findLastIndex((event) => event.kind === "start") + 1;
    const sayUpTo = (end: number): void => {
      for (; said < end; said++) {
        shown?.stream.endLine();
        sayQuietly(events[said]?.text ?? "");
      }
    };
    if (isNew) {
      sayUpTo(before);
      shown = { session, stream: new TurnStream(host, session, 1) };
    }
    if (hasEnded(run)) await closeStream();
    sayUpTo(events.length);
    return hasEnded(run);
  }).finally(() => shown?.stream.close());
}
