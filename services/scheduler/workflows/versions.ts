import { BosunError } from "#contracts/errors.ts";
import type { WorkflowVersion } from "#contracts/workflows.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Definition, Records } from "./records.ts";

/** Published workflows. A version is never changed or removed. */
export class Versions {
  readonly rows: Collection<WorkflowVersion>;

  constructor(private readonly records: Records) {
    this.rows = new Collection(records.store, "workflow_versions");
  }

  /** The latest first. */
  list(name?: string): WorkflowVersion[] {
    return this.rows
      .all()
      .filter((version) => name === undefined || version.name === name)
      .reverse();
  }

  /** By its id, or the latest of that name. */
  require(id: string): WorkflowVersion & Definition {
    const version = this.rows.get(id) ?? this.list(id)[0];
    if (version) return { ...version, ...this.records.definition(version.id) };
    const hint = "`bosun workflows versions` lists those that are.";
    throw new BosunError("not_found", `No workflow ${id} is published.`, hint);
  }

  publish(definition: Definition): WorkflowVersion {
    const { name, description, inputs, steps } = definition.workflow;
    const [latest] = this.list(name);
    if (latest && this.records.definition(latest.id).source === definition.source) return latest;
    const number = (latest?.number ?? 0) + 1;
    const id = `${name}@${number}`;
    const version = {
      id,
      name,
      number,
      description,
      inputs,
      steps: steps.length,
      createdAt: Date.now(),
    };
    this.records.define(id, definition);
    this.rows.put(version);
    return version;
  }
}
