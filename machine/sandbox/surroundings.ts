import { readdir } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { type Environment, findProgram, foldersOf } from "../find.ts";
import type { Program } from "../keeper/protocol.ts";

/** Keys, and the profiles of browsers, which hold the key that signs in to Bosun. */
export const secretsUnderHome = [
  ".ssh",
  ".gnupg",
  ".local/share/keyrings",
  ".local/share/kwalletd",
  ".mozilla",
  ".var/app",
  "snap/firefox",
  "snap/chromium",
  ...["google-chrome", "chromium", "BraveSoftware", "microsoft-edge", "vivaldi", "mozilla"].map(
    (name) => `.config/${name}`,
  ),
  ...["Google/Chrome", "Chromium", "BraveSoftware", "Microsoft Edge", "Firefox", "Arc"].map(
    (name) => `Library/Application Support/${name}`,
  ),
  "Library/Safari",
  "Library/Containers/com.apple.Safari",
];

/** They name services that run things outside the sandbox. */
const waysOut =
  /^(SSH_AUTH_SOCK|SSH_AGENT_PID|GPG_AGENT_INFO|DBUS_\w+|DISPLAY|XAUTHORITY|WAYLAND_DISPLAY|DOCKER_HOST|CONTAINER_HOST|TMUX|XDG_RUNTIME_DIR|WSL_INTEROP)$/;

/** Package managers fail without a cache to write, and a shared one could be poisoned. */
const caches = { npm_config_cache: ".npm", XDG_CACHE_HOME: ".cache" };

export function environmentInside(
  env: Environment,
  home: string,
  temp: string,
  isWritable: (path: string) => boolean,
): Environment {
  const kept = Object.entries(env).filter(([name]) => !waysOut.test(name));
  const moved = Object.entries(caches)
    .filter(([name, usual]) => !isWritable(env[name] ?? join(home, usual)))
    .map(([name, usual]) => [name, join(temp, usual)]);
  return { ...Object.fromEntries([...kept, ...moved]), TMPDIR: temp, CLAUDE_CODE_TMPDIR: temp };
}

/** What the program is made of, and what it and Bosun run. To be read, and never changed. */
export async function programsAround({ command, args, env }: Program): Promise<string[]> {
  const folders = foldersOf(env.PATH);
  // Most agents are scripts for whichever Node the PATH has.
  const node = (await findProgram("node", folders)) ?? "";
  const files = [command, ...args, node, env.SHELL ?? "", process.execPath, process.argv[1] ?? ""];
  return [...files.filter((file) => isAbsolute(file)), ...folders];
}

/** A script needs what lies beside it, a package its neighbours, and a `bin` its `lib`. */
export function installationOf(file: string): string {
  return /^.*?\/node_modules(?=\/)/.exec(file)?.[0] ?? dirname(file).replace(/(?<=.)\/bin$/, "");
}

/** The entries of a home folder that hold the user's work, and not settings or programs. */
export async function workUnderHome(home: string): Promise<string[]> {
  const entries = await readdir(home, { withFileTypes: true });
  return entries
    .filter(
      (entry) =>
        !entry.isSymbolicLink() && !/^(\.|(bin|snap|Library|Applications)$)/.test(entry.name),
    )
    .map(({ name }) => join(home, name));
}
