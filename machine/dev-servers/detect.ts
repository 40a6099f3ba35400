import { readFile, readdir, stat } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import type { Recipe } from "#contracts/previews.ts";

interface Manifest {
  packageManager?: unknown;
  scripts?: Record<string, unknown>;
}

const scriptNames = ["dev", "start", "serve", "develop", "preview", "docs:dev", "storybook"];
const managersByLock = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
};
const appFolders = ["web", "frontend", "client", "app", "ui", "site", "website", "docs"];
const folderOfApps = ["apps", "packages"];
const staticFolders = [".", "public", "dist", "build", "out", "_site", "site", "docs", "www"];
const mostApps = 100;
const manifestBytes = 2 ** 20;

/** Each is known by one file. `python` is the project's own, where it has one. */
const stacks: [id: string, file: string, command: string][] = [
  ["django", "manage.py", "python manage.py runserver 127.0.0.1:{port}"],
  ["rails", "bin/rails", "ruby bin/rails server -b 127.0.0.1 -p {port}"],
  ["laravel", "artisan", "php artisan serve --host 127.0.0.1 --port {port}"],
  ["hugo", "hugo.toml", "hugo server --port {port}"],
  ["jekyll", "_config.yml", "bundle exec jekyll serve --port {port}"],
  ["mkdocs", "mkdocs.yml", "python -m mkdocs serve -a 127.0.0.1:{port}"],
  ["php", "index.php", "php -S 127.0.0.1:{port}"],
];
const pythonApps: [id: string, sign: RegExp, command: string][] = [
  ["flask", /\bFlask\(/, "python -m flask --app {module} run --reload --port {port}"],
  ["fastapi", /^app\b.*\bFastAPI\(/m, "python -m uvicorn {module}:app --reload --port {port}"],
];

export function staticRecipe(folder: string): Recipe {
  return { id: idOf(folder, "static"), folder, command: [] };
}

/** The ways to serve a project, likeliest first. It only reads. */
export async function detectRecipes(root: string): Promise<Recipe[]> {
  const folders = [".", ...appFolders, ...(await appsIn(root))];
  const found = await Promise.all([
    ...folders.flatMap((folder) => [stacksIn(root, folder), scriptsIn(root, folder)]),
    ...staticFolders.map(async (folder) =>
      (await isFile(join(root, folder, "index.html"))) ? [staticRecipe(folder)] : [],
    ),
  ]);
  return found.flat();
}

function idOf(folder: string, name: string): string {
  return folder === "." ? name : `${folder}:${name}`;
}

async function appsIn(root: string): Promise<string[]> {
  const lists = folderOfApps.map(async (parent) => {
    const names = await readdir(join(root, parent)).catch(() => []);
    return names.toSorted().map((name) => posix.join(parent, name));
  });
  return (await Promise.all(lists)).flat().slice(0, mostApps);
}

async function scriptsIn(root: string, folder: string): Promise<Recipe[]> {
  const { scripts } = await manifestIn(join(root, folder));
  const names = scriptNames.filter((name) => typeof scripts?.[name] === "string");
  if (names.length === 0) return [];
  const manager = await managerOf(join(root, folder));
  return names.map((name) => ({
    id: idOf(folder, name),
    folder,
    command: [manager, "run", name],
    // What runs before and after it belongs to what the user approves.
    script: [`pre${name}`, name, `post${name}`]
      .flatMap((each) => scripts?.[each] ?? [])
      .join(" && "),
  }));
}

/** The nearest folder that says, up to the top of the repository. */
async function managerOf(folder: string): Promise<string> {
  const { packageManager } = await manifestIn(folder);
  const named = /^(npm|pnpm|yarn|bun)@/.exec(String(packageManager))?.[1];
  const names: string[] = await readdir(folder).catch(() => []);
  const found = named ?? Object.entries(managersByLock).find(([lock]) => names.includes(lock))?.[1];
  if (found || names.includes(".git") || dirname(folder) === folder) return found ?? "npm";
  return managerOf(dirname(folder));
}

async function stacksIn(root: string, folder: string): Promise<Recipe[]> {
  const recipe = (id: string, line: string): Recipe[] => [
    { id: idOf(folder, id), folder, command: line.split(" ") },
  ];
  const found = await Promise.all([
    ...stacks.map(async ([id, file, line]) =>
      (await isFile(join(root, folder, file))) ? recipe(id, line) : [],
    ),
    ...["app", "main"].map(async (module) => {
      const source = await textOf(join(root, folder, `${module}.py`));
      const [id, , line] = pythonApps.find(([, sign]) => sign.test(source)) ?? [];
      return id && line ? recipe(id, line.replace("{module}", module)) : [];
    }),
  ]);
  return found.flat();
}

async function manifestIn(folder: string): Promise<Manifest> {
  try {
    return JSON.parse(await textOf(join(folder, "package.json"))) ?? {};
  } catch {
    return {};
  }
}

async function textOf(path: string): Promise<string> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile() || found.size > manifestBytes) return "";
  return (await readFile(path, "utf8").catch(() => "")).replace(/^\uFEFF/, "");
}

async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isFile() ?? false;
}
