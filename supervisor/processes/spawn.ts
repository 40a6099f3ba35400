import { type ChildProcess, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { closeSync, existsSync, realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { BosunError } from "#contracts/errors.ts";
import { childMarker } from "#machine/keeper/protocol.ts";
import { childPrefix } from "#machine/terminal/protocol.ts";
import type { Home } from "#runtime/home.ts";
import { openLog } from "../logs.ts";
import type { ProcessName } from "../state.ts";
import { flagsOf, variablesOf } from "./tuning.ts";

const markerVariable = "BOSUN_PROCESS";

function markOf(home: Home, name: ProcessName): string {
  const folder = createHash("sha256").update(realpathSync(home.root)).digest("hex");
  return `${name}-${folder.slice(0, 16)}`;
}

/** The entry in a process's environment by which a later supervisor finds it. */
export function markerOf(home: Home, name: ProcessName): string {
  return `${markerVariable}=${markOf(home, name)}`;
}

/** Starts a program that outlives its starter and its terminal, and writes to its own log. */
export function spawnDetached(
  home: Home,
  name: ProcessName,
  command: string,
  args: string[],
): ChildProcess {
  const log = openLog(home, name);
  const env: NodeJS.ProcessEnv = {
    ...variablesOf(name),
    ...process.env,
    BOSUN_HOME: home.root,
    [markerVariable]: markOf(home, name),
  };
  // Else closing one of Bosun's own terminals would end a host that was started in it.
  if (env[childMarker]?.startsWith(childPrefix)) delete env[childMarker];
  // They may hold a collector's key, which only `trace` needs. The supervisor hands them on.
  if (name !== "trace" && name !== "supervisor")
    for (const variable of Object.keys(env)) if (variable.startsWith("OTEL_")) delete env[variable];
  try {
    return spawn(command, args, {
      cwd: home.root,
      env,
      stdio: ["ignore", log, log, command === process.execPath ? "ipc" : "ignore"],
      detached: true,
      windowsHide: true,
    });
  } finally {
    closeSync(log);
  }
}

/** Starts one of Bosun's own programs, with an IPC channel. */
export function forkDetached(home: Home, name: ProcessName, args: string[] = []): ChildProcess {
  return spawnDetached(home, name, process.execPath, [...nodeArgumentsOf(name), ...args]);
}

export function nodeArgumentsOf(name: ProcessName): string[] {
  return [...flagsOf(name), bundleOf(name)];
}

export function bundleOf(name: string): string {
  const file = fileURLToPath(new URL(`./${name}.js`, import.meta.url));
  if (existsSync(file)) return file;
  throw new BosunError(
    "failed",
    `A part of Bosun is missing: ${file}.`,
    "Run `npm run build` in a checkout, or install Bosun again.",
  );
}

export interface Ending {
  /** Completes a sentence that begins with the process's name. */
  how: string;
  killed: boolean;
}

export function endingOf(child: ChildProcess): Promise<Ending> {
  return new Promise((resolve) => {
    child.on("error", ({ message }) => resolve({ how: `failed (${message})`, killed: false }));
    // Unlike `exit`, this comes after the last message on the IPC channel.
    child.once("close", (code, signal) =>
      resolve(
        signal
          ? { how: `was ended by ${signal}`, killed: true }
          : { how: `exited with status ${code}`, killed: false },
      ),
    );
  });
}
