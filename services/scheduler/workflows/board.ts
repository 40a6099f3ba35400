import { EventEmitter, once } from "node:events";
import type { InputValue, Workflow, WorkflowStep } from "#contracts/workflow-format.ts";
import type { Lookup } from "#contracts/workflow-source/expression.ts";
import { Graph } from "#contracts/workflow-source/graph.ts";
import type { Attempt, RunStep, WorkflowRun } from "#contracts/workflows.ts";
import type { Progress, Records } from "./records.ts";
import { amended } from "./rules.ts";
import { lookupOf } from "./values.ts";

/** One run in memory. Each change is on disk before anything acts on it. */
export class Board {
  readonly workflow: Workflow;
  readonly inputs: Record<string, InputValue>;
  readonly graph: Graph<WorkflowStep>;
  readonly steps: Map<string, RunStep>;
  readonly lookup: Lookup;
  readonly news = new EventEmitter<{ change: [] }>().setMaxListeners(0);
  progress: Progress;

  constructor(
    readonly records: Records,
    readonly id: string,
  ) {
    this.inputs = records.require(id).inputs;
    this.workflow = records.definition(id).workflow;
    this.graph = new Graph(this.workflow.steps);
    this.steps = new Map(records.steps.of(id).map((step) => [step.step, step]));
    this.lookup = lookupOf(this.inputs, this.steps);
    this.progress = records.progress.get(id) as Progress;
  }

  get run(): WorkflowRun {
    return this.records.require(this.id);
  }

  step(id: string): RunStep {
    return this.steps.get(id) as RunStep;
  }

  attempt(id: string): Attempt {
    return this.step(id).attempts.at(-1) as Attempt;
  }

  /** Changes that stand or fall together. */
  commit<T>(change: () => T): T {
    return this.records.store.commit(change, { durable: true });
  }

  put(step: RunStep): void {
    this.steps.set(step.step, step);
    this.#write(() => this.records.steps.put(step));
  }

  amend(id: string, changes: Partial<Attempt>): void {
    this.put(amended(this.step(id), changes, this.graph.steps.get(id)?.retries));
  }

  note(changes: Partial<Progress>): void {
    this.progress = { ...this.progress, ...changes };
    this.#write(() => this.records.progress.put(this.progress));
  }

  show(changes: Partial<WorkflowRun>): void {
    this.records.runs.put({ ...this.run, ...changes });
  }

  wake(): void {
    this.news.emit("change");
  }

  async until(isSo: () => boolean): Promise<void> {
    while (!isSo()) await once(this.news, "change");
  }

  #write(change: () => void): void {
    this.commit(change);
    this.records.store.afterCommit(() => this.wake());
  }
}
