import { BosunError } from "#contracts/errors.ts";
import { entrantTitle } from "#contracts/race-entrants.ts";
import type { Entrant, Race } from "#contracts/races.ts";
import { hasEnded } from "#contracts/run-states.ts";
import type { Run } from "#contracts/runs.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Store } from "#runtime/store/store.ts";
import type { Ending, Runs } from "../runs/runs.ts";
import type { Workflows } from "../workflows/workflows.ts";
import { isAtWork, standingOf, turnOf } from "./course.ts";

/** Races as their users see them. The workflow engine does the work, and these rows follow it. */
export class Races {
  readonly rows: Collection<Race>;

  constructor(
    store: Store,
    private readonly runs: Runs,
    private readonly workflows: Workflows,
  ) {
    this.rows = new Collection(store, "races");
    runs.drive("race", (run, signal) => this.#drive(run, signal));
    runs.records.listen(({ id, kind }, erased) => {
      if (kind !== "race" || !this.rows.get(id)) return;
      if (erased) this.rows.remove(id);
      else this.refresh(id);
    });
  }

  require(id: string): Race {
    const race = this.rows.get(id);
    if (race) return race;
    throw new BosunError("not_found", `There is no race ${id}.`, "`bosun races` lists them.");
  }

  entrant(id: string, number: number): Entrant {
    const { entrants } = this.require(id);
    const entrant = entrants[number - 1];
    if (entrant) return entrant;
    const hint = `Give a number from 1 to ${entrants.length}.`;
    throw new BosunError("not_found", `Race ${id} has no entrant ${number}.`, hint);
  }

  /** One whose turn and check are over. */
  finished(id: string, number: number): Entrant {
    const entrant = this.entrant(id, number);
    if (!isAtWork(entrant)) return entrant;
    const hint = "Wait for it, or cancel its turn or the race.";
    throw new BosunError("conflict", `Entrant ${number} is still at work.`, hint);
  }

  mark(id: string, number: number, changes: Pick<Entrant, "merged" | "released">): void {
    const race = this.require(id);
    const entrants = race.entrants.with(number - 1, { ...this.entrant(id, number), ...changes });
    this.rows.put({ ...race, entrants });
  }

  refresh(id: string): Race {
    const race = this.require(id);
    const { status, error } = this.runs.require(id);
    const { steps, run } = this.workflows.board(id);
    const entrants = race.entrants.map((each) => standingOf(each, steps, hasEnded({ status })));
    this.rows.put({ ...race, status, error, account: run.work?.account, entrants });
    return this.require(id);
  }

  /** Some entrants are expected to fail, so one that completes is enough. */
  async #drive(run: Run & { cwd: string }, signal: AbortSignal): Promise<Ending> {
    const ending = await this.workflows.drive(run, signal, () => this.refresh(run.id));
    if (ending.status === "cancelled") return ending;
    const { entrants } = this.refresh(run.id);
    if (entrants.some(({ status }) => status === "completed")) return { status: "completed" };
    const { steps } = this.workflows.board(run.id).graph;
    const lines = entrants.map((each) => {
      const title = steps.get(turnOf(each.number))?.title ?? entrantTitle(each);
      return `${title}: ${each.error ?? each.status}`;
    });
    return { status: ending.status, error: ["No entrant completed.", ...lines].join("\n") };
  }
}
