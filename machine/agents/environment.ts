import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { BosunError, messageOf } from "#contracts/errors.ts";
import { type Environment, expandHome, findProgram, foldersOf } from "../find.ts";
import type { Surroundings } from "../login-shell.ts";
import { runProgram } from "../run.ts";

/** One profile's part in an agent's environment. Its files and commands are this machine's. */
export interface Layer {
  variables: Record<string, string>;
  envFiles: string[];
  keyCommands: Record<string, string[]>;
  /** Absent: as the default profile has it, or else true. */
  inherit?: boolean;
}

export function inherits(layers: Layer[]): boolean {
  return layers.findLast(({ inherit }) => inherit !== undefined)?.inherit ?? true;
}

/** What programs cannot work without, and so get even where nothing is inherited. */
const essentials =
  /^(PATH|HOME|USER|LOGNAME|SHELL|TMPDIR|TZ|LANG|LC_\w+|SYSTEMROOT|WINDIR|COMSPEC|PATHEXT|TE?MP|USERPROFILE|USERNAME|(LOCAL)?APPDATA)$/i;

/** Long enough to unlock a password manager. */
const keySeconds = 60;

/**
 * An agent's environment, less its keys. Lowest first: what is inherited, Bosun's settings for the
 * agent, then each profile's files and variables.
 */
export async function environmentOf(
  login: Environment,
  settings: Environment,
  layers: Layer[],
): Promise<Environment> {
  const inherited = inherits(layers)
    ? login
    : Object.fromEntries(Object.entries(login).filter(([name]) => essentials.test(name)));
  const environment = { ...inherited, ...settings };
  for (const { envFiles, variables } of layers) {
    for (const file of envFiles) Object.assign(environment, await readEnvFile(file));
    Object.assign(environment, variables);
  }
  return environment;
}

/** Runs the key commands that no higher profile overrides, one at a time, as each may prompt. */
export async function keysOf(layers: Layer[], around: Surroundings): Promise<Environment> {
  const commands = new Map<string, string[]>();
  for (const { envFiles, variables, keyCommands } of layers) {
    const files = commands.size > 0 ? await Promise.all(envFiles.map(readEnvFile)) : [];
    for (const name of [...files, variables].flatMap(Object.keys)) commands.delete(name);
    for (const [name, command] of Object.entries(keyCommands)) commands.set(name, command);
  }
  const keys: Environment = {};
  for (const [name, command] of commands) keys[name] = await readKey(name, command, around);
  return keys;
}

/** Its errors never quote the file, which is full of secrets. */
export async function readEnvFile(file: string): Promise<Environment> {
  const bytes = await readFile(expandHome(file)).catch((error: unknown) => {
    const hint = "Restore the file, or take it out of the agent's profile.";
    throw new BosunError("failed", `${file} cannot be read (${messageOf(error)}).`, hint);
  });
  const text = new TextDecoder().decode(bytes);
  if (/[\0\uFFFD]/.test(text)) {
    throw new BosunError("failed", `${file} is not UTF-8 text.`, "Save it again as UTF-8.");
  }
  // Not `util.parseEnv`: Node 20's misreads indented comments, and Node 24's an empty `NAME= `.
  const variables = (await import("dotenv")).parse(text);
  // dotenv skips what it cannot read, such as a bare key or a script for another shell.
  if (Object.keys(variables).length === 0 && /^\s*[^\s#]/m.test(text)) {
    throw new BosunError("failed", `${file} sets no variable.`, "Write each as NAME=value.");
  }
  return variables;
}

/** The first line that the command prints, as with `pass`. Errors quote none of its output. */
async function readKey(
  variable: string,
  [name = "", ...args]: string[],
  { environment: env, folders }: Surroundings,
): Promise<string> {
  const fail = (reason: string): never => {
    const message = `The command for ${variable}, ${name}, ${reason}.`;
    throw new BosunError("failed", message, "Run it in a terminal to see why.");
  };
  const command = await findProgram(name, [...foldersOf(env.PATH), ...folders]);
  if (!command) return fail("was not found");
  const outcome = await runProgram({ command, args, cwd: homedir(), env }, { seconds: keySeconds });
  if (outcome.code !== 0) return fail(outcome.summary);
  const key = outcome.stdout.split("\n", 1)[0]?.trim();
  return key && !key.includes("\0") ? key : fail("printed no key on its first line");
}
