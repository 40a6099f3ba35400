import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Input } from "#contracts/index.ts";
import type { RunResult, RunStep } from "#contracts/workflows.ts";
import type { Host } from "../harness/host.ts";

type Terms = Omit<Input<"workflows.run">, "cwd">;

/** A command step's `run`. */
export function sh(script: string, ...args: string[]): string[] {
  return ["sh", "-c", script, "sh", ...args];
}

/** A script that waits for the file that is its first argument. */
export const waitFor = 'until [ -e "$1" ]; do sleep 0.02; done';

export function linesOf(file: string): string[] {
  return existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : [];
}

export function sourceOf(steps: object[], rest: object = {}): string {
  return JSON.stringify({ name: "Flow", agent: "fault", ...rest, steps });
}

export function fileOf(host: Host, text: string): string {
  const file = join(host.folder(), "flow.yaml");
  writeFileSync(file, text);
  return file;
}

/** The text of each file at the top of a folder. */
export function filesIn(folder = ""): Record<string, string> {
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => entry.isFile() && entry.name !== ".git",
  );
  return Object.fromEntries(
    files.map(({ name }) => [name, readFileSync(join(folder, name), "utf8").trim()]),
  );
}

export function statusesOf({ steps }: RunResult): Record<string, string> {
  return Object.fromEntries(steps.map(({ id, status }) => [id, status]));
}

/** One run, driven through the API. */
export class Flow {
  constructor(
    private readonly host: Host,
    readonly run: string,
  ) {}

  static async start(host: Host, cwd: string, steps: object[], terms: Terms = {}): Promise<Flow> {
    const { run } = await host.call("workflows.run", { source: sourceOf(steps), cwd, ...terms });
    return new Flow(host, run);
  }

  result(): Promise<RunResult> {
    return this.host.call("workflows.wait", { run: this.run });
  }

  /** Waits until a step is so, and gives its attempts. */
  async step(
    id: string,
    isSo: (step: RunStep) => unknown = () => true,
  ): Promise<RunStep["attempts"]> {
    const follower = this.host.follow("workflows.steps", this.run);
    const found = follower.until((rows) => rows.find((row) => row.step === id && isSo(row)));
    return (await found.finally(follower.stop)).attempts;
  }

  /** Waits for a step's request, and gives its id. */
  async request(id: string): Promise<string> {
    const attempts = await this.step(id, (step) => step.attempts.at(-1)?.request);
    return attempts.at(-1)?.request ?? "";
  }
}
