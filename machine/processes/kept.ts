import { setTimeout as sleep } from "node:timers/promises";
import { BosunError } from "#contracts/errors.ts";
import type { ProcessAction } from "#contracts/processes.ts";
import { connectKeeper } from "../keeper/client.ts";
import { childMarker } from "../keeper/protocol.ts";
import { graceMilliseconds } from "../process-tree.ts";
import { childPrefix } from "../terminal/protocol.ts";
import type { Details, SystemProcess } from "./system.ts";
import { addDescendants, askToEnd, signal, system } from "./table.ts";

export interface KeptProcess extends SystemProcess, Details {
  /** The keeper's child that it comes from. */
  child: string;
  /** Whether the keeper started this very process. */
  root: boolean;
}

export function idOf({ pid, began }: KeptProcess): string {
  return `${pid}-${began}`;
}

/** By the id that it has on its own machine. */
export function terminalOf({ child }: KeptProcess): string | undefined {
  return child.startsWith(childPrefix) ? child.slice(childPrefix.length) : undefined;
}

/** Some of the keeper's children, with all that descends from them or carries their marker. */
export async function keptProcesses(
  keeperFolder: string,
  children: string[],
): Promise<KeptProcess[]> {
  if (children.length === 0) return [];
  const table = await system.list(childMarker);
  const keeper = await connectKeeper(keeperFolder);
  keeper?.close();

  const members = new Map<number, string>();
  for (const { pid, marker } of table)
    if (marker && children.includes(marker)) members.set(pid, marker);
  for (const child of children) {
    const root = keeper?.pids?.[child];
    if (root) members.set(root, child);
  }
  addDescendants(members, table);
  if (members.size === 0) return [];

  const details = await system.details([...members.keys()]);
  return table.flatMap((each) => {
    const child = members.get(each.pid);
    const detail = details.get(each.pid);
    if (!child || !detail) return [];
    const ports = [...new Set(detail.ports)].sort((first, second) => first - second);
    return { ...each, ...detail, ports, child, root: keeper?.pids?.[child] === each.pid };
  });
}

/** Acts on that one process, and not on another that has its pid by now. Resolves once that shows. */
export async function actOn(
  { pid, began }: Pick<SystemProcess, "pid" | "began">,
  action: ProcessAction,
): Promise<void> {
  if (process.platform === "win32" && action !== "kill")
    throw new BosunError("failed", "Windows cannot pause a process.", "Kill it, or let it run.");
  const current = async (): Promise<SystemProcess | undefined> =>
    (await system.list(childMarker)).find((each) => each.pid === pid && each.began === began);
  const done = async (patience: number): Promise<boolean> => {
    const deadline = performance.now() + patience;
    for (let pause = 5; ; pause = Math.min(pause * 2, 200)) {
      await sleep(pause);
      const now = await current();
      if (!now || (action !== "kill" && now.paused === (action === "pause"))) return true;
      if (performance.now() > deadline) return false;
    }
  };

  if (!(await current())) return;
  if (action === "kill") {
    askToEnd(pid);
    if (await done(graceMilliseconds)) return;
  }
  signal(pid, ({ pause: "SIGSTOP", resume: "SIGCONT", kill: "SIGKILL" } as const)[action]);
  if (await done(graceMilliseconds)) return;
  throw new BosunError(
    "failed",
    `Process ${pid} did not ${action === "kill" ? "end" : action}.`,
    "It may belong to another user, as after `sudo`, or be waiting for a disk or its terminal.",
  );
}

export async function fileOutputOf(pid: number, bytes: number): Promise<string | undefined> {
  return system.fileOutput?.(pid, bytes);
}
