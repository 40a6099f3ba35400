import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { BosunError } from "#contracts/errors.ts";
import type { Recipe } from "#contracts/previews.ts";
import type { Home } from "#runtime/home.ts";
import { contain } from "../contain.ts";
import { realFolder } from "../files.ts";
import { findProgram, foldersOf, pathOf } from "../find.ts";
import type { Program } from "../keeper/protocol.ts";
import type { Surroundings } from "../login-shell.ts";
import { arePortsFree } from "../ports.ts";
import { isHidden } from "./static/hidden.ts";

/** These take no notice of `PORT`. */
const needsPortFlag = /^(vite|vitepress|astro|ng|webpack|webpack-dev-server)( [\w ./:=-]*)?$/;

/** The program that carries out a recipe. `variables` are those of the worktree, if it is one. */
export async function programFor(
  root: string,
  recipe: Recipe,
  { environment, folders }: Surroundings,
  variables: Record<string, string>,
  home: Home,
): Promise<Program> {
  const cwd = await realFolder(await contain(root, recipe.folder, home));
  const port = String(await freePort(variables));
  const [name, ...args] = recipe.command.map((word) => word.replaceAll("{port}", port));
  if (name === undefined) {
    // By where it leads, since `public` may be a link.
    if (isHidden(relative(await realFolder(root), cwd)))
      throw new BosunError("forbidden", `${recipe.folder} is hidden, so it is not served.`);
    const server = fileURLToPath(new URL("./static-server.js", import.meta.url));
    return {
      command: process.execPath,
      args: [server, port, home.private, home.token],
      cwd,
      env: {},
    };
  }

  const path = [...foldersOf(environment.PATH), ...folders];
  const ported = variables.PORT ? { ...variables, PORT: port } : undefined;
  return {
    command: await locate(name, cwd, path),
    args: [...args, ...(ported ? portFlag(recipe, port) : [])],
    cwd,
    env: { ...environment, PATH: pathOf(path), ...ported, BROWSER: "none" },
  };
}

export function portFlag({ command, script = "" }: Recipe, port: string): string[] {
  if (!needsPortFlag.test(script) || / (--port|-p)\b/.test(script)) return [];
  return [...(command[0] === "npm" ? ["--"] : []), "--port", port];
}

async function locate(name: string, cwd: string, path: string[]): Promise<string> {
  const ownPython = [".venv", "venv"].flatMap((venv) =>
    ["bin", "Scripts"].map((bin) => join(cwd, venv, bin, "python")),
  );
  const names = name === "python" ? [...ownPython, "python3", name] : [name];
  for (const each of names) {
    const found = await findProgram(/[\\/]/.test(each) ? resolve(cwd, each) : each, path);
    if (found) return found;
  }
  throw new BosunError(
    "not_found",
    `The preview needs ${name}, which was not found.`,
    "Install it, or start the preview with another command.",
  );
}

async function freePort(variables: Record<string, string>): Promise<number> {
  const last = Number(variables.BOSUN_PORT_LAST);
  for (let port = Number(variables.BOSUN_PORT_FIRST); port <= last; port++)
    if (await arePortsFree(port, port)) return port;
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
