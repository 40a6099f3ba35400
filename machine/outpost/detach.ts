import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { callPost } from "./post.ts";
import { startOutsideSession } from "./windows-start.ts";

const largestLog = 4 * 2 ** 20;

export function logOf(folder: string, name: string): string {
  return join(folder, "private", "logs", `${name}.log`);
}

/** Starts one of Bosun's programs so that it outlives the link, and waits until it is ready or gone. */
export function startDetached(
  folder: string,
  programs: string,
  name: "outpost" | "keeper",
  args: string[],
): Promise<void> {
  const file = logOf(folder, name);
  mkdirSync(join(file, ".."), { recursive: true, mode: 0o700 });
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  if (size > largestLog) renameSync(file, `${file}.1`);
  const words = [join(programs, `${name}.js`), ...args];
  // Windows cannot remove a folder that a process stands in.
  const cwd = join(folder, "..");
  // A prefix may pass on the mark by which the host ends what it runs.
  const { BOSUN_RUN: _mark, ...inherited } = process.env;
  const env = { ...inherited, BOSUN_HOME: folder };
  const inSession = process.platform === "win32" && name === "outpost";
  if (inSession && startOutsideSession([process.execPath, ...words], cwd, env))
    return untilPosted(folder);

  const log = openSync(file, "a", 0o600);
  const child: ChildProcess = spawn(process.execPath, words, {
    cwd,
    env,
    stdio: ["ignore", log, log, "ipc"],
    detached: true,
    windowsHide: true,
  });
  closeSync(log);
  return new Promise<void>((resolve, reject) => {
    child.on("error", reject).once("exit", () => resolve());
    child.once("message", () => resolve());
  }).finally(() => {
    if (child.connected) child.disconnect();
    child.unref();
  });
}

/** A process that WMI started has no way to say that it is ready. */
async function untilPosted(folder: string): Promise<void> {
  for (let attempt = 0; attempt < 100; attempt++) {
    const socket = await callPost(folder);
    if (socket) return void socket.destroy();
    await sleep(100);
  }
}
