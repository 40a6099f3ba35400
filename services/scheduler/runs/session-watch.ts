import type { Change, Cursor } from "#contracts/feed.ts";
import type { Service } from "#runtime/service.ts";

/** Tells when a session's row may have changed. It follows the list only while someone listens. */
export class SessionWatch {
  readonly #listeners = new Set<{ session: string; wake(): void }>();
  #cursor: Cursor | undefined;
  #unfollow: (() => void) | undefined;

  constructor(private readonly service: Service) {}

  /** Returns the function that stops listening. */
  listen(session: string, wake: () => void): () => void {
    const listener = { session, wake };
    this.#listeners.add(listener);
    this.#unfollow ??= this.#follow();
    return () => {
      if (!this.#listeners.delete(listener) || this.#listeners.size > 0) return;
      this.#unfollow?.();
      this.#unfollow = undefined;
    };
  }

  #follow(): () => void {
    return this.service.following.follow(
      "sessions.list",
      "",
      { kind: "scheduler" },
      {
        cursor: this.#cursor,
        onBatch: ({ epoch, to, changes, reset }) => {
          this.#cursor = { epoch, revision: to };
          const changed = new Set((JSON.parse(changes) as Change[]).map(idOf));
          for (const { session, wake } of this.#listeners)
            if (reset || changed.has(session)) wake();
          return undefined;
        },
        // No run could end without the feed, so the process starts afresh.
        onError: (error) => {
          throw error;
        },
      },
    );
  }
}

function idOf(change: Change): string {
  if ("put" in change) return change.put.id;
  return "remove" in change ? change.remove : change.append;
}
