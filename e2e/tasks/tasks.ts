import type { Input } from "#contracts/index.ts";
import { hasEnded } from "#contracts/run-states.ts";
import type { Run } from "#contracts/runs.ts";
import type { Host } from "../harness/host.ts";

/** Adds a task, by default for the fault agent in a new folder, and returns its id. */
export async function addTask(
  host: Host,
  prompt: string | undefined,
  fields: Partial<Input<"tasks.add">> = {},
): Promise<string> {
  const agents = prompt ? ["fault"] : [];
  const task = { name: "A task", prompt, agents, cwd: fields.cwd ?? host.folder(), ...fields };
  return (await host.call("tasks.add", task)).id;
}

export async function runOnceIt(
  host: Host,
  run: string,
  matches: (run: Run) => unknown = hasEnded,
): Promise<Run> {
  const follower = host.follow("runs.one", run);
  return follower.find(matches).finally(follower.stop);
}

export async function runToEnd(host: Host, task: string): Promise<Run> {
  return runOnceIt(host, (await host.call("tasks.run", { task })).id);
}

export function timelineOf({ events }: Run): string {
  return events.map(({ kind, text }) => `${kind}: ${text}`).join("\n");
}

export function once(at: number): Input<"tasks.add">["trigger"] {
  return { kind: "once", at: new Date(at).toISOString(), zone: "UTC" };
}
