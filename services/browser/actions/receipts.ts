import { type ActionReceipt, type Owner, browserLimits } from "#contracts/browser.ts";
import { newId } from "#runtime/ids.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Store } from "#runtime/store/store.ts";

/** The latest actions, whatever came of them. */
export class Receipts {
  readonly actions: Collection<ActionReceipt>;
  /** By owner. */
  readonly crashes: Collection<ActionReceipt>;

  constructor(private readonly store: Store) {
    this.actions = new Collection(store, "actions");
    this.crashes = new Collection(store, "crashes");
  }

  record(facts: Omit<ActionReceipt, "id" | "at">): ActionReceipt {
    const receipt = { id: newId(), at: Date.now(), ...facts };
    this.store.commit(() => {
      this.actions.put(receipt);
      // With no tombstone, as a follower may keep what it has.
      const prune = "DELETE FROM actions WHERE rowid <= (SELECT max(rowid) FROM actions) - ?";
      this.store.sql(prune).run(browserLimits.receipts);
    });
    return receipt;
  }

  recordCrash(owner: Owner, reason: string): void {
    const receipt = this.record({
      owner,
      action: "crash",
      outcome: "failed",
      reason,
      milliseconds: 0,
    });
    this.crashes.put({ ...receipt, id: owner.id });
  }

  /** Oldest first. */
  latest(limit: number, only: { session?: string; action?: string }): ActionReceipt[] {
    const query = `
      SELECT data FROM actions
      WHERE (@session IS NULL OR data ->> '$.owner.session' = @session)
        AND (@action IS NULL OR data ->> '$.action' = @action)
      ORDER BY rowid DESC LIMIT @limit`;
    const { session = null, action = null } = only;
    const rows = this.store.sql<string>(query).pluck().all({ session, action, limit });
    return rows.map((data) => JSON.parse(data)).reverse();
  }
}
