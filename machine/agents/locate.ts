import { open, readFile, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { type Environment, findProgram, foldersOf, pathOf } from "../find.ts";
import type { Surroundings } from "../login-shell.ts";
import { runProgram } from "../run.ts";

/** What the catalog knows of an agent that comes from npm. */
export interface Packaging {
  /** The tested versions, by package. The first package holds the program. */
  npm?: Record<string, string>;
  /** Until its install script has run its program is a stub, and the real one is in a package for its platform. */
  stub?: { text: string; package: string; program: string };
  /** The oldest Node that it starts on, where that is newer than Bosun's own minimum. */
  node?: string;
  /** Another program that it runs, and the variable that tells it where that is. */
  companion?: { program: string; variable: string };
}

export interface Search extends Packaging {
  agent: string;
  /** The first whose program is found is used. */
  commands: string[][];
  /** The folder that Bosun installed it into, under the agent's own. */
  installed?: string;
  /** In place of commands: the demo, which comes with Bosun's own files. */
  demo?: boolean;
  /** Look beside Bosun's own Node last. On another machine, that may be the only one. */
  besideNode?: boolean;
}

/** Where an agent is on this machine, and whether it could start. */
export interface Location {
  /** Its program is an absolute path, if it was found. */
  command: string[];
  /** What its environment must hold for it to start. */
  variables: Environment;
  /** As Node names it. */
  platform: string;
  version?: string;
  /** The program that was not found. */
  missing?: string;
  oldNode?: { path: string; version: string; needed: string };
}

/** To check what another machine says. */
export const Location: z.ZodType<Location> = z.object({
  command: z.array(z.string()),
  variables: z.record(z.string(), z.string()),
  platform: z.string(),
  version: z.string().optional(),
  missing: z.string().optional(),
  oldNode: z.object({ path: z.string(), version: z.string(), needed: z.string() }).optional(),
});

const Manifest = z.object({ version: z.string() });

/** Finds an agent without running it. `agents` is the folder that Bosun installs into. */
export async function locate(
  search: Search,
  agents: string,
  { environment, folders: usual }: Surroundings,
): Promise<Location> {
  const { platform } = process;
  const path = foldersOf(environment.PATH);
  const folders = [
    ...(search.installed
      ? [join(agents, search.agent, search.installed, "node_modules", ".bin")]
      : []),
    ...path,
    ...usual,
    ...(search.besideNode ? [dirname(process.execPath)] : []),
  ];
  const commands = search.demo
    ? [[process.execPath, fileURLToPath(new URL("./demo-agent.js", import.meta.url))]]
    : search.commands;

  for (const [name = "", ...args] of commands) {
    const program = await findProgram(name, folders);
    if (!program) continue;

    // Most agents are scripts that look for `node` on their PATH, so there must be one.
    const onPath = await findProgram("node", path);
    const node = onPath ?? (await findProgram("node", [dirname(program)])) ?? process.execPath;
    const variables: Environment = onPath ? {} : { PATH: pathOf([...path, dirname(node)]) };
    const location: Location = { command: [program, ...args], variables, platform };
    const found = await packageOf(program, search);
    if (!found) return location;

    location.version = found.version;
    location.command[0] = (await behindStub(program, found.folder, search)) ?? program;
    location.oldNode = await tooOld(node, search.node, environment);
    if (search.companion && !environment[search.companion.variable]) {
      const companion = await findProgram(search.companion.program, [dirname(program), ...folders]);
      if (companion) variables[search.companion.variable] = companion;
      else location.missing = search.companion.program;
    }
    return location;
  }
  const [command = []] = commands;
  return { command, variables: {}, platform, missing: command[0] ?? search.agent };
}

/** The agent's npm package, if that is where the program comes from. */
async function packageOf(
  program: string,
  { npm }: Packaging,
): Promise<{ folder: string; version: string } | undefined> {
  const [name] = Object.keys(npm ?? {});
  if (!name) return undefined;
  const inside = join(sep, "node_modules", name, sep);
  const target = await realpath(program).catch(() => program);
  // npm links to the package's file, except on Windows, where it writes a script nearby.
  const folders = /\.cmd$/i.test(program)
    ? [join(dirname(program), inside), join(dirname(program), "..", name)]
    : target.includes(inside)
      ? [target.slice(0, target.lastIndexOf(inside)) + inside]
      : [];
  for (const folder of folders) {
    const manifest = await readFile(join(folder, "package.json"), "utf8")
      .then((text) => Manifest.parse(JSON.parse(text)))
      .catch(() => undefined);
    if (manifest) return { folder, version: manifest.version };
  }
  return undefined;
}

async function behindStub(
  program: string,
  folder: string,
  { stub }: Packaging,
): Promise<string | undefined> {
  if (!stub || !(await beginningOf(program).catch(() => "")).includes(stub.text)) return undefined;
  const system = process.platform === "win32" ? "windows" : process.platform;
  const real = join(`${stub.package}-${system}-${process.arch}`, stub.program);
  return findProgram(real, [join(folder, "node_modules"), dirname(folder)]);
}

async function beginningOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    return (await file.read(Buffer.alloc(256))).buffer.toString();
  } finally {
    await file.close();
  }
}

async function tooOld(
  path: string,
  needed: string | undefined,
  env: Environment,
): Promise<Location["oldNode"]> {
  if (!needed) return undefined;
  const program = { command: path, args: ["--version"], cwd: homedir(), env };
  const { stdout } = await runProgram(program, { seconds: 5 });
  const version = /^v([\d.]+)/.exec(stdout)?.[1];
  return version && isOlder(version, needed) ? { path, version, needed } : undefined;
}

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, "en", { numeric: true }) < 0;
}
