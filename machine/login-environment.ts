import { randomUUID } from "node:crypto";
import { homedir, userInfo } from "node:os";
import { type Environment, foldersOf, pathOf } from "./find.ts";
import { thriftyMalloc } from "./malloc.ts";
import { type RunOptions, runProgram } from "./run.ts";

/** What Bosun, Node, `npm start` or the shell itself set, and no program of the user's should see. */
const internalNames = [
  /^BOSUN_/,
  // They tell Bosun where to export, and may hold the collector's key.
  /^OTEL_/,
  /^NODE_(CHANNEL_\w+|UNIQUE_ID)$/,
  /^npm_(package_\w+|lifecycle_\w+|command|execpath|node_execpath|config_\w*prefix)$/,
  // Git gives these to hooks and aliases, and editors to Git. They hold for that one command.
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES)$/,
  /^GIT_(PREFIX|QUARANTINE_PATH|REFLOG_ACTION|CONFIG_PARAMETERS|\w+_(DATE|PATHSPECS))$/,
  /^(INIT_CWD|PWD|OLDPWD|SHLVL|_)$/,
];
const bosunCredential = /bsn_[\w-]{20,}/;

function withoutInternals(entries: [string, string | undefined][]): Environment {
  const environment: Environment = {};
  for (const [name, value] of entries) {
    if (value === undefined || value === thriftyMalloc || bosunCredential.test(value)) continue;
    if (internalNames.some((pattern) => pattern.test(name))) continue;
    // Windows spells it `Path`.
    environment[/^path$/i.test(name) && process.platform === "win32" ? "PATH" : name] = value;
  }
  return environment;
}

/** The environment that this process was started with, less Bosun's own variables. */
export function ownEnvironment(): Environment {
  const environment = withoutInternals(Object.entries(process.env));
  // `npm start` puts Bosun's own build tools first, up to and including this folder of npm's.
  const folders = foldersOf(environment.PATH);
  const added = folders.findLastIndex((folder) => folder.endsWith("node-gyp-bin"));
  return { ...environment, PATH: pathOf(folders.slice(added + 1)) };
}

/**
 * The environment that the user has in a new terminal. Rejects if their shell cannot tell.
 * shell-env does the same, but cannot end a login script that hangs.
 */
export async function readLoginEnvironment(
  own: Environment,
  options: RunOptions,
): Promise<Environment> {
  if (process.platform === "win32") return own;
  const shell = own.SHELL || userInfo().shell || "/bin/sh";
  // Login scripts print what they like. This line reads the same in sh, bash, zsh and fish.
  const mark = randomUUID();
  const args = ["-i", "-l", "-c", `echo ${mark}; /usr/bin/env -0; echo ${mark}`];
  const outcome = await runProgram({ command: shell, args, cwd: homedir(), env: own }, options);
  const [, listing, after] = outcome.stdout.split(`${mark}\n`);
  if (!listing || after === undefined) {
    throw new Error(`${shell} ${outcome.summary} and gave no environment`);
  }

  const login = withoutInternals(
    [...listing.matchAll(/([^=\0]+)=([^\0]*)\0/g)].map(([, name = "", value]) => [name, value]),
  );
  // Folders that only this process has were put there on purpose, by `nvm use` for one.
  const loginFolders = foldersOf(login.PATH);
  const deliberate = foldersOf(own.PATH).filter((folder) => !loginFolders.includes(folder));
  return { ...login, PATH: pathOf([...deliberate, ...loginFolders]) };
}
