import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";

const largestLog = 4 * 2 ** 20;

export function logOf(folder: string, name: string): string {
  return join(folder, "private", "logs", `${name}.log`);
}

/**
 * Starts one of Bosun's programs so that it outlives the link. Resolves with whether it said that it
 * is ready before it ended.
 */
export function startDetached(
  folder: string,
  programs: string,
  name: "outpost" | "keeper",
  args: string[],
): Promise<boolean> {
  const file = logOf(folder, name);
  mkdirSync(join(file, ".."), { recursive: true, mode: 0o700 });
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  if (size > largestLog) renameSync(file, `${file}.1`);
  const log = openSync(file, "a", 0o600);
  const child: ChildProcess = spawn(process.execPath, [join(programs, `${name}.js`), ...args], {
    // Windows cannot remove a folder that a process stands in.
    cwd: join(folder, ".."),
    env: { ...process.env, BOSUN_HOME: folder },
    stdio: ["ignore", log, log, "ipc"],
    detached: true,
    windowsHide: true,
  });
  closeSync(log);
  return new Promise<boolean>((resolve, reject) => {
    child.on("error", reject).once("exit", () => resolve(false));
    child.once("message", () => resolve(true));
  }).finally(() => {
    if (child.connected) child.disconnect();
    child.unref();
  });
}
