import { mkdir, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import type { Home } from "#runtime/home.ts";
import { pluginFolderOf } from "#runtime/plugins/folder.ts";
import { holds } from "../contain.ts";
import { type Program, keeperAddress } from "../keeper/protocol.ts";
import { knownDataFolders } from "./data-folders.ts";
import { type Guard, type PlacedGuard, fill, identityOf } from "./guards.ts";
import { type GitAccess, gitAccessOf, refuseLink } from "./repositories.ts";
import { type Access, type Plan, type Rule, accessAt, settle } from "./rules.ts";
import { signInRules } from "./sign-ins.ts";
import { installationOf, programsAround, secretsUnderHome, workUnderHome } from "./surroundings.ts";

/** What a confined program needs. */
export interface Needs {
  /** The folder that it works and commits in. Without one, it only reads its working folder. */
  project?: string;
  /** Its own state. These are made where missing. */
  writable: string[];
  /** Real paths that the user added. */
  added: string[];
  /** Paths in those that say what to run, and so stay read-only. */
  settings: Guard[];
  /** A folder that Bosun made for it. Unlike the rest, it may lie among Bosun's private data. */
  room?: string;
  sockets: boolean;
}

interface Hidden {
  /** Data folders. What lies in one, such as a worktree, can still be given. */
  roots: string[];
  /** Nothing in these is ever given. */
  secrets: string[];
}

const noGit: GitAccess = { writable: [], visible: [], readOnly: [], guards: [] };

/** Decides every path's access, and makes what must exist for that. */
export async function rulesFor(
  program: Program,
  needs: Needs,
  data: Home,
  shared: string[],
): Promise<Pick<Plan, "rules" | "common"> & { guards: PlacedGuard[] }> {
  const { project, room } = needs;
  const isOutsideRoom = (path: string): boolean => !room || !holds(room, path);
  const state = needs.writable.filter(isOutsideRoom);
  const settings = needs.settings.filter(({ path }) => isOutsideRoom(path));
  const homes = (await existing([homedir(), program.env.HOME])).filter(isOutsideRoom);
  const [root = data.shared] = await existing([data.shared]);
  const hidden = await hiddenOf(data, homes);
  const { secrets } = hidden;
  const offered = [data.agents, data.attachments, pluginFolderOf(data)];
  for (const folder of [...offered, ...state]) await mkdir(folder, { recursive: true });
  for (const guard of settings) await fill(guard);

  const chosen = await existing([project, ...state, ...(await unmoved(needs.added))]);
  for (const folder of chosen) requireGrantable(folder, hidden);
  const git = project ? await gitAccessOf(project, program.env) : noGit;
  const writable = [...chosen, ...(await unmoved(git.writable))];
  // Start-up files run unconfined, and those that do not exist yet can only be kept out this way.
  const openHomes = homes.filter((home) => writable.some((folder) => holds(folder, home)));
  const work = (await Promise.all(openHomes.map(workUnderHome))).flat();
  const reachable = (path: string): boolean =>
    ![...secrets, root].some((secret) => holds(secret, path)) && !shared.includes(path);
  const visible = [...git.visible, ...(await foldersOfPrograms(program, shared))];

  const signIns = await Promise.all(homes.map((home) => signInRules(home, program.env, project)));
  // Never to write, as their settings can name a program to run. Nor one that is shown anyway.
  const lendable = await Promise.all(homes.map((home) => signInRules(home, {}, project)));
  const lent = lendable.flat().filter(({ path }) => needs.added.includes(path));

  const rules = [
    ...all("hide", await existing(shared)),
    ...all("read", [...homes, ...(await existing([program.cwd, "/etc/resolv.conf"]))]),
    ...all("write", work),
    ...all("read", visible.filter(reachable)),
    ...all("write", writable),
    ...all("read", openHomes),
    ...signIns.flat(),
    ...lent.map(({ path }): Rule => ({ path, access: "read" })),
    ...all("hide", [root, ...hidden.roots, ...secrets]),
    ...all("read", await existing(offered)),
    ...all("write", await existing([room])),
  ];
  const before = settle(rules);
  const isOpen = (path: string): boolean => accessAt(before, path) === "write";
  const guards: PlacedGuard[] = [];
  for (const guard of git.guards.filter(({ path }) => isOpen(path))) {
    await refuseLink(guard.path);
    await fill(guard);
    guards.push({ ...guard, identity: await identityOf(guard.path) });
  }
  const fixed = [...guards, ...settings].map(({ path }) => path);
  const readOnly = (await existing([...fixed, ...git.readOnly])).filter(isOpen);
  const settled = settle([...rules, ...all("read", readOnly)]);
  const common = git.common && isWhollyShown(settled, git.common) ? git.common : undefined;
  return { rules: settled, common, guards };
}

/** Whether a folder is read-only, with nothing hidden in it. */
function isWhollyShown(rules: Rule[], folder: string): boolean {
  const hides = ({ path, access }: Rule): boolean => access === "hide" && holds(folder, path);
  return accessAt(rules, folder) === "read" && !rules.some(hides);
}

/** Refuses a folder that no confined program may write to. */
export async function checkGrantable(folder: string, data: Home): Promise<void> {
  requireGrantable(folder, await hiddenOf(data, [homedir()]));
}

function requireGrantable(folder: string, { roots, secrets }: Hidden): void {
  const isAllowed = !roots.includes(folder) && dirname(folder) !== folder;
  if (isAllowed && !secrets.some((secret) => holds(secret, folder))) return;
  throw new BosunError(
    "forbidden",
    `A confined agent cannot be given ${folder}, as that is what it is kept from.`,
    "Choose another folder.",
  );
}

async function hiddenOf(data: Home, homes: string[]): Promise<Hidden> {
  const folders = [data, ...(await knownDataFolders())];
  const inFolders = folders.flatMap((each) => [each.private, dirname(keeperAddress(each.keeper))]);
  const underHomes = homes.flatMap((home) => secretsUnderHome.map((name) => join(home, name)));
  return {
    roots: await existing(folders.flatMap(({ root, shared }) => [root, shared])),
    secrets: await existing([...inFolders, ...underHomes]),
  };
}

async function foldersOfPrograms(program: Program, shared: string[]): Promise<string[]> {
  const named = await programsAround(program);
  const folders = named.map(async (path) => {
    const [real] = await existing([path]);
    if (!real) return [];
    if ((await stat(real)).isDirectory()) return [real];
    const around = await existing([dirname(path), installationOf(path), installationOf(real)]);
    return [real, ...around.filter((folder) => !shared.includes(folder))];
  });
  return (await Promise.all(folders)).flat();
}

function all(access: Access, paths: string[]): Rule[] {
  return paths.map((path) => ({ path, access }));
}

/** Another confined program may have put a link in the place of one of these. */
async function unmoved(paths: string[]): Promise<string[]> {
  return (await existing(paths)).filter((path) => paths.includes(path));
}

/** The real paths of those that exist. */
async function existing(paths: (string | undefined)[]): Promise<string[]> {
  const found = paths.map(async (path) => (path ? realpath(path).catch(() => []) : []));
  return [...new Set((await Promise.all(found)).flat())];
}
