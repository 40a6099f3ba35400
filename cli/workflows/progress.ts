import type { Batch, Row } from "#contracts/feed.ts";
import { requestSources } from "#contracts/request-sources.ts";
import type { Request } from "#contracts/requests.ts";
import { openFeeds } from "../host/feeds.ts";
import { say, sayQuietly } from "../output.ts";
import { revealControls } from "../text/controls.ts";

/** Says how each step fares, and what waits for an answer, until it is stopped. */
export function showProgress(run: string): () => void {
  const feeds = openFeeds();
  const onError = ({ message }: Error): void => say(`Cannot show the run live: ${message}`);
  const said = new Map<string, string>();
  const sessions = new Set<string | undefined>();
  const untold = new Map<string, Request>();

  function tellRequests(): void {
    for (const { id, kind, summary, session, run: of } of untold.values()) {
      if (of !== run && !(session && sessions.has(session))) continue;
      untold.delete(id);
      const verb = kind === "question" ? "answer" : kind === "vault" ? "vault approve" : "approve";
      say(
        `${revealControls(summary)}\nAnswer with \`bosun ${verb} ${id}\` or \`bosun deny ${id}\`, or in the UI.`,
      );
    }
  }

  feeds.follow("workflows.steps", {
    scope: run,
    onError,
    onBatch(batch) {
      for (const { step, status, attempts } of rowsOf(batch)) {
        const attempt = attempts.at(-1);
        sessions.add(attempt?.session);
        const again = attempts.length > 1 ? ` (attempt ${attempts.length})` : "";
        const line = `${step}: ${attempt?.status ?? status}${again}`;
        if ((attempt || status !== "pending") && said.get(step) !== line) sayQuietly(line);
        said.set(step, line);
      }
      tellRequests();
    },
  });
  for (const { feed } of requestSources)
    feeds.follow(feed, {
      onError,
      onBatch(batch) {
        for (const change of batch.changes)
          if ("put" in change) untold.set(change.put.id, change.put);
          else if ("remove" in change) untold.delete(change.remove);
        tellRequests();
      },
    });
  return () => feeds.close();
}

function rowsOf<R extends Row>({ changes }: Batch<R>): R[] {
  return changes.flatMap((change) => ("put" in change ? [change.put] : []));
}
