import { BosunError, messageOf } from "#contracts/errors.ts";
import { folderOn } from "#contracts/machine-paths.ts";
import { type Check, type MachineRow, Step } from "#contracts/machines.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Store } from "#runtime/store/store.ts";
import type { MachineList } from "../list/list.ts";
import { type Findings, type Passed, StepError } from "../reach/door.ts";
import type { Doors, Way } from "../reach/doors.ts";
import type { Reaches } from "../reach/reaches.ts";
import { ask } from "../reach/script.ts";
import { startNode } from "../reach/start-node.ts";
import { requireNode, survey } from "../reach/survey.ts";

/** Resolves with what it found once an agent on the machine could call host tools. */
export type ToolsCheck = (machine: string) => Promise<string>;

const platformNames: Record<string, string> = { linux: "Linux", darwin: "macOS", win32: "Windows" };

/** Test connection. */
export class Checks {
  readonly rows: Collection<Check>;
  /** Set by the links, which carry host tools. */
  tools: ToolsCheck | undefined;

  constructor(
    store: Store,
    private readonly list: MachineList,
    private readonly doors: Doors,
    private readonly reaches: Reaches,
  ) {
    this.rows = new Collection(store, "checks");
    for (const { id, status } of this.rows.all()) {
      if (status === "running" || !list.rows.get(id)) this.rows.remove(id);
    }
    list.on("changed", (machine) => this.rows.remove(machine));
    list.on("removed", (machine) => this.rows.remove(machine));
  }

  async run(row: MachineRow, options: { ask: boolean; saved: boolean }): Promise<Check> {
    const steps: Step[] = Step.shape.step.options.map((step) => ({ step, status: "pending" }));
    const check: Check = { id: row.id, status: "running", steps, at: Date.now() };
    const next = (): Step | undefined => steps.find(({ status }) => /pending|running/.test(status));
    const settle = (name: Step["step"], status: Step["status"], findings?: Findings): void => {
      steps[steps.findIndex(({ step }) => step === name)] = { step: name, status, ...findings };
    };
    const show = (): void => {
      const step = next();
      if (step) step.status = "running";
      this.rows.put(check);
    };
    const passed: Passed = (step, findings) => {
      settle(step, "passed", findings);
      show();
    };

    if (row.route.kind !== "ssh") {
      for (const step of ["hostKey", "signIn"] as const)
        settle(step, "skipped", { detail: "Only SSH has this step." });
    }
    if (!options.saved) settle("tools", "skipped", { detail: "Tested once it is saved." });
    show();
    try {
      const attempt = { machine: row.id, route: row.route, ask: options.ask, passed };
      const way = await this.doors.open(attempt);
      await this.#inspect(row, way, passed).catch((error: unknown) => {
        way.door.close();
        throw error;
      });
      if (options.saved && this.list.isCurrent(row)) await this.#link(row.id, way, passed);
      else way.door.close();
      check.status = "passed";
    } catch (error) {
      const hint = error instanceof BosunError ? error.hint : undefined;
      if (error instanceof StepError && next()?.step !== "tools")
        settle(error.step, "failed", error.findings);
      else settle(next()?.step ?? "tools", "failed", { detail: messageOf(error), hint });
      check.status = "failed";
    }
    for (let step; (step = next());) step.status = "skipped";
    show();
    return check;
  }

  #link(machine: string, way: Way, passed: Passed): Promise<void> {
    return this.reaches.offer(machine, way, async () => {
      this.list.emit("reachable", machine);
      passed("tools", { detail: await this.tools?.(machine) });
    });
  }

  async #inspect(row: MachineRow, { door, dialect }: Way, passed: Passed): Promise<void> {
    const found = await survey(door, dialect, row.node);
    const { system } = found;
    this.list.found(row, system);
    const platform = platformNames[system.platform] ?? system.platform;
    passed("shell", { detail: `${dialect.name} on ${platform} ${system.arch}` });

    const node = requireNode(row.id, found, row.node);
    (await startNode(door, dialect, node.path, "")).destroy();
    passed("node", { detail: `${node.version} at ${node.path}` });

    const folder = folderOn({ ...row, system });
    const facts = await ask(door, dialect, (mark) => dialect.inspectFolder(mark, folder));
    const state = facts.folder?.[0];
    if (state === "open") return passed("folder", { detail: folder });
    throw new StepError("folder", {
      detail: state === "missing" ? `There is no folder ${folder}.` : `${folder} cannot be read.`,
      hint: "Choose another folder for this machine.",
    });
  }
}
