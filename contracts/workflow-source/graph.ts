export interface GraphStep {
  id: string;
  needs?: string[];
}

/** Which steps come before which. Needs that name no step are left out. */
export class Graph<Step extends GraphStep = GraphStep> {
  readonly steps: Map<string, Step>;
  /** Each after all that it needs. Those in or after a cycle are missing. */
  readonly order: Step[];
  readonly #needs = new Map<string, string[]>();
  readonly #dependents = new Map<string, Step[]>();
  #ancestry: Map<string, { bit: bigint; before: bigint }> | undefined;

  constructor(steps: Step[]) {
    this.steps = new Map(steps.map((step) => [step.id, step]));
    const unmet = new Map<string, number>();
    for (const id of this.steps.keys()) this.#dependents.set(id, []);
    for (const step of this.steps.values()) {
      const needs = [...new Set(step.needs)].filter((need) => this.steps.has(need));
      this.#needs.set(step.id, needs);
      unmet.set(step.id, needs.length);
      for (const need of needs) this.#dependents.get(need)?.push(step);
    }
    this.order = [...this.steps.values()].filter(({ id }) => unmet.get(id) === 0);
    for (const { id } of this.order)
      for (const next of this.dependentsOf(id)) {
        unmet.set(next.id, (unmet.get(next.id) ?? 0) - 1);
        if (unmet.get(next.id) === 0) this.order.push(next);
      }
  }

  needsOf(id: string): string[] {
    return this.#needs.get(id) ?? [];
  }

  dependentsOf(id: string): Step[] {
    return this.#dependents.get(id) ?? [];
  }

  /** These steps, and all that depend on them. */
  onwardFrom(ids: string[]): Set<string> {
    const found = new Set(ids);
    for (const id of found) for (const next of this.dependentsOf(id)) found.add(next.id);
    return found;
  }

  /** Whether `later` needs `earlier`, directly or through others. */
  isBefore(earlier: string, later: string): boolean {
    const ancestry = (this.#ancestry ??= this.#traceAncestry());
    return ((ancestry.get(later)?.before ?? 0n) & (ancestry.get(earlier)?.bit ?? 0n)) !== 0n;
  }

  /** One cycle, in which each step needs the next and the last needs the first. */
  cycle(): string[] | undefined {
    const ordered = new Set(this.order.map(({ id }) => id));
    const walked = new Set<string>();
    let id = [...this.steps.keys()].find((each) => !ordered.has(each));
    while (id !== undefined && !walked.has(id)) {
      walked.add(id);
      id = this.needsOf(id).find((need) => !ordered.has(need));
    }
    return id === undefined ? undefined : [...walked].slice([...walked].indexOf(id));
  }

  #traceAncestry(): Map<string, { bit: bigint; before: bigint }> {
    const ancestry = new Map<string, { bit: bigint; before: bigint }>();
    for (const [index, { id }] of this.order.entries()) {
      const needs = this.needsOf(id).flatMap((need) => ancestry.get(need) ?? []);
      const before = needs.reduce((all, need) => all | need.bit | need.before, 0n);
      ancestry.set(id, { bit: 1n << BigInt(index), before });
    }
    return ancestry;
  }
}
