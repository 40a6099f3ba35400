import { applyBatch } from "#contracts/feed.ts";
import type { Permissions, Session } from "#contracts/sessions.ts";
import type { Service } from "#runtime/service.ts";

/** Gets a session's permissions, or undefined once its agent has ended. */
type Watcher = (permissions: Permissions | undefined) => void;

/** Follows the list of sessions, but only while one of them uses the browser. */
export class LiveSessions {
  readonly #watchers = new Map<string, Watcher>();
  #rows = new Map<string, Session>();
  #unfollow: (() => void) | undefined;

  constructor(private readonly service: Service) {}

  /** Returns the function that stops watching. */
  watch(session: string, watcher: Watcher): () => void {
    this.#watchers.set(session, watcher);
    const known = this.#rows.get(session);
    if (known?.live) watcher(known.permissions);
    this.#unfollow ??= this.#follow();
    return () => {
      this.#watchers.delete(session);
      if (this.#watchers.size > 0) return;
      this.#unfollow?.();
      this.#unfollow = undefined;
      this.#rows = new Map();
    };
  }

  #follow(): () => void {
    return this.service.following.follow(
      "sessions.list",
      "",
      { kind: "browser" },
      {
        onBatch: (batch): undefined => {
          applyBatch(this.#rows, { ...batch, changes: JSON.parse(batch.changes) });
          if (batch.more) return;
          for (const [session, watcher] of this.#watchers) {
            const row = this.#rows.get(session);
            watcher(row?.live ? row.permissions : undefined);
          }
        },
        onError: (error) => this.service.log.warn({ err: error }, "Sessions are not followed"),
      },
    );
  }
}
