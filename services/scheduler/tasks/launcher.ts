import { BosunError } from "#contracts/errors.ts";
import { quotedData } from "#contracts/quoting.ts";
import type { Run } from "#contracts/runs.ts";
import { taskLimits } from "#contracts/task-limits.ts";
import type { Definition, Task } from "#contracts/tasks.ts";
import type { Service } from "#runtime/service.ts";
import { agentName } from "../runs/agents.ts";
import type { RunParts } from "../runs/operations.ts";
import type { Ending, NewRun } from "../runs/runs.ts";
import type { Workflows } from "./definitions.ts";
import { carryReplay } from "./replay.ts";

export interface Occasion extends Pick<Run, "trigger" | "dueAt" | "by"> {
  /** For the run's timeline. */
  account: string;
  /** What a webhook was sent. */
  body?: string;
  /** It makes up for a time at which Bosun was down or asleep. */
  late?: boolean;
}

/** Makes a task's runs, each with the definition as it then stood, and does their work. */
export class Launcher {
  constructor(
    private readonly service: Service,
    private readonly parts: RunParts,
    private readonly workflows: Workflows,
  ) {
    const { runs } = parts;
    runs.drive("prompt", (run, signal) => this.#carry(run, signal));
    runs.drive("replay", ({ id }, signal) =>
      carryReplay(service, runs, id, this.usedBy(id)?.definition.replay, signal),
    );
    runs.preflight = (run) => this.#checkVault(run);
    runs.onErase((run) => service.store.sql("DELETE FROM task_runs WHERE run = ?").run(run));
  }

  /** Call it within a durable commit. */
  launch(task: Task, { account, body, late = false, ...occasion }: Occasion): Run {
    const { runs } = this.parts;
    const { definition } = task;
    const order = { ...orderOf(task), ...occasion };
    const obstacle = this.#obstacleTo(task, late);
    const run = obstacle ? runs.forgo(order, "skipped", obstacle) : runs.create(order, account);
    const payload = body ? quotedData("the body that this task's webhook was sent", body) : null;
    this.#keep(run, definition, obstacle ? null : payload);
    if (obstacle) return run;

    if (definition.workflow) {
      const { version, inputs } = definition.workflow;
      const { permissions, confine, trigger } = definition;
      const hooked = trigger.kind === "webhook" && this.workflows.takes(version, "payload");
      const all = hooked ? { ...inputs, payload: payload ?? inputs.payload ?? "" } : inputs;
      this.workflows.begin(run, { version, inputs: all, permissions, confine });
    }
    return run;
  }

  miss(task: Task, dueAt: number, why: string): void {
    const order = { ...orderOf(task), trigger: "schedule", dueAt } as const;
    this.#keep(this.parts.runs.forgo(order, "missed", why), task.definition, null);
  }

  usedBy(run: string): { definition: Definition; payload: string | null } | undefined {
    const query = "SELECT definition, payload FROM task_runs WHERE run = ?";
    const row = this.service.store
      .sql<{ definition: string; payload: string | null }>(query)
      .get(run);
    return row && { ...row, definition: JSON.parse(row.definition) };
  }

  #keep(run: Run, definition: Definition, payload: string | null): void {
    const insert = this.service.store.sql("INSERT INTO task_runs VALUES (?, ?, ?)");
    insert.run(run.id, JSON.stringify(definition), payload);
  }

  #obstacleTo({ id, definition: { overlap, workflow } }: Task, late: boolean): string | undefined {
    if (workflow && this.workflows.isWithdrawn(workflow.version))
      return `Skipped, as the plugin of ${workflow.version} is disabled or no longer has it.`;
    const open = this.parts.runs.records.select("open AND task = ? ORDER BY rowid", id);
    // The run that the downtime cut off still reads as open, though it is likely over.
    if (overlap === "skip" && open[0] && !(late && open.length === 1))
      return `Skipped, as run ${open[0].id} was still ${open[0].status}.`;
    if (open.length > taskLimits.queue)
      return `Skipped, as ${taskLimits.queue} runs were queued already.`;
    return undefined;
  }

  async #checkVault({ id }: Run): Promise<void> {
    const needs = this.usedBy(id)?.definition.vault ?? [];
    for (const label of needs) {
      const { resources } = await this.service.call("secrets.list", { query: label });
      if (resources.some((each) => each.label.toLowerCase() === label.toLowerCase())) continue;
      throw new BosunError(
        "failed",
        `The vault has no resource “${label}” that an agent may ask for.`,
        "Add it, change its access, or edit the task.",
      );
    }
    if (needs.length > 0)
      this.parts.runs.note(id, "preflight", `The vault is unlocked, and has ${needs.join(", ")}.`);
  }

  async #carry({ id, cwd }: Run & { cwd: string }, signal: AbortSignal): Promise<Ending> {
    const { runs, carrier } = this.parts;
    const used = this.usedBy(id);
    if (!used) throw new Error(`Run ${id} has lost its definition`);
    const { name, prompt, agents, model, permissions, confine, attachments, pool, branch, vault } =
      used.definition;
    const { replay } = used.definition;
    let page: string | undefined;
    // After a restart, an order that was given holds the page already.
    if (replay && !carrier.hasOrder(id, "prompt")) {
      const ending = await carryReplay(
        this.service,
        runs,
        id,
        { ...replay, keepPage: true },
        signal,
      );
      if (ending.page === undefined) return ending;
      page = quotedData("the page on which this task's browser workflow ended", ending.page);
    }
    const secrets = `This task may need these resources of Bosun's vault: ${vault.join(", ")}. Ask for them with the vault tools.`;
    const order = {
      title: name,
      agents,
      cwd,
      permissions,
      confine,
      attachments,
      close: true,
      prompt: [prompt, vault.length > 0 && secrets, page, used.payload]
        .filter(Boolean)
        .join("\n\n"),
      seconds: used.definition.seconds ?? taskLimits.defaultSeconds,
      options: model ? { model } : undefined,
      pool: pool ? { name: pool, worktree: { branch, pastLimit: true } } : undefined,
    };
    return carrier.carry(id, "prompt", order, {
      signal,
      onProgress: async ({ session, agent, waiting }) => {
        if (runs.require(id).session !== session)
          runs.note(id, "start", `The prompt was sent to ${await agentName(this.service, agent)}.`);
        if (waiting) runs.note(id, "progress", "The agent waited for an answer.");
        runs.update(id, { session, agent, status: waiting ? "waiting" : "running" });
      },
    });
  }
}

function orderOf({ id, definition }: Task): NewRun {
  const { name, cwd, prompt, workflow, replay, pool, checkout, branch, notify, seconds } =
    definition;
  const kind = prompt ? "prompt" : replay ? "replay" : "workflow";
  return {
    kind,
    name,
    task: id,
    project: cwd,
    checkout: { mode: pool || kind === "replay" ? "here" : checkout, branch },
    notify,
    // A prompt's limit counts for each agent that is tried. After a replay, it is for the whole run.
    seconds: replay ? (seconds ?? taskLimits.defaultSeconds) : workflow && seconds,
    limits: definition.limits,
  };
}
