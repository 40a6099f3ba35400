import { basename, resolve } from "node:path";
import type { Asker } from "#contracts/activity.ts";
import { BosunError } from "#contracts/errors.ts";
import { holds } from "./contain.ts";
import { realFolder } from "./files.ts";
import { type Environment, findProgram, foldersOf } from "./find.ts";
import type { Program } from "./keeper/protocol.ts";
import {
  type Bounds,
  type Outcome,
  type Running,
  type StartOptions,
  collect,
  startProgram,
} from "./run.ts";

// The open-ended tier: any program, with its working folder held inside a scope. That bounds where
// a command starts, not what it can reach, so each run must say who asked for it.

export interface OpenCommand extends StartOptions {
  /** A name on the environment's PATH, or a path from the working folder. */
  command: string;
  args: string[];
  scope: string;
  /** Absolute, or from the scope. Default: the scope. */
  cwd?: string;
  /** The whole environment. */
  env: Environment;
  asker: Asker;
}

/** For output that is read as it comes. The caller bounds it. */
export async function startInScope(request: OpenCommand): Promise<Running> {
  return startProgram(await programInScope(request), request);
}

export async function programInScope(request: Omit<OpenCommand, "asker">): Promise<Program> {
  const { args, env } = request;
  const cwd = await folderInScope(request.scope, request.cwd);
  const isPath = basename(request.command) !== request.command;
  const named = isPath ? resolve(cwd, request.command) : request.command;
  const command = await findProgram(named, foldersOf(env.PATH));
  if (command) return { command, args, cwd, env };
  throw new BosunError(
    "not_found",
    `${named} is not a program${isPath ? "" : " on the PATH"}.`,
    "Give the program and each of its arguments apart. No shell reads them.",
  );
}

export async function runInScope(request: OpenCommand & Bounds): Promise<Outcome<Buffer>> {
  return collect(await startInScope(request), request);
}

/** The real path of a working folder, which neither `..` nor a link may lead out of the scope. */
export async function folderInScope(scope: string, cwd = "."): Promise<string> {
  const root = await realFolder(scope);
  const folder = await realFolder(resolve(root, cwd));
  if (holds(root, folder)) return folder;
  throw new BosunError(
    "forbidden",
    `${folder} lies outside ${root}.`,
    "Choose a working folder inside it.",
  );
}
