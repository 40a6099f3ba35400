import { browsingLimits } from "#contracts/browser-view.ts";
import type { Visit } from "#contracts/browsing.ts";
import type { CheckedInput } from "#contracts/index.ts";
import type { Store } from "#runtime/store/store.ts";
import type { Seat } from "../seat.ts";

type Search = CheckedInput<"browsing.history">;

/** Where the person has been, and apart from that, where agents have. */
export class History {
  readonly #latest = new WeakMap<Seat, { url: string; title: string; row: number | bigint }>();

  constructor(private readonly store: Store) {}

  record(scope: Search["scope"], seat: Seat): void {
    const { store } = this;
    const { title } = seat;
    // An agent's query can hold what it typed, which should not reach the disk.
    const url = scope === "agent" ? seat.url.replace(/[?#].*/s, "") : seat.url;
    const latest = this.#latest.get(seat);
    if (!url.startsWith("http") || (latest?.url === url && latest.title === title)) return;
    store.commit(() => {
      if (latest?.url === url) {
        latest.title = title;
        const retitle = "UPDATE visits SET title = ? WHERE rowid = ? AND url = ?";
        return void store.sql(retitle).run(title, latest.row, url);
      }
      const add = store.sql("INSERT INTO visits VALUES (?, ?, ?, ?)");
      const row = add.run(scope, Date.now(), url, title).lastInsertRowid;
      this.#latest.set(seat, { url, title, row });
      if (Number(row) % 500 === 0) this.#prune(scope);
    });
  }

  search({ scope, text, since, limit }: Search): Visit[] {
    const words = text.toLowerCase().split(/\s+/);
    const query =
      "SELECT at, url, title FROM visits WHERE scope = ? AND at >= ? ORDER BY rowid DESC";
    const found: Visit[] = [];
    for (const visit of this.store.sql<Visit>(query).iterate(scope, since)) {
      const whole = `${visit.title} ${visit.url}`.toLowerCase();
      if (words.every((word) => whole.includes(word)) && found.push(visit) === limit) break;
    }
    return found;
  }

  clear(scope: Search["scope"]): number {
    const { store } = this;
    return store.commit(() => store.sql("DELETE FROM visits WHERE scope = ?").run(scope).changes);
  }

  #prune(scope: string): void {
    const prune = `DELETE FROM visits WHERE scope = @scope AND rowid <=
      (SELECT rowid FROM visits WHERE scope = @scope ORDER BY rowid DESC LIMIT 1 OFFSET @most)`;
    this.store.sql(prune).run({ scope, most: browsingLimits.visits });
  }
}
