import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { chooseAddress } from "./address.ts";
import { detectRecipes } from "./detect.ts";
import { portFlag } from "./launch.ts";

const scripts = '{"scripts": {"start": "node .", "dev": "vite"}}';

test.each([
  [{ "package.json": scripts, "index.html": "" }, ["npm run dev", "npm run start", ""]],
  [{ "package.json": `\uFEFF${scripts}\r\n`, "yarn.lock": "" }, ["yarn run dev", "yarn run start"]],
  [
    { "package.json": '{"packageManager": "pnpm@9.0.0"}', "apps/a b/package.json": scripts },
    ["pnpm run dev", "pnpm run start"],
  ],
  [{ "manage.py": "", "package.json": "{" }, ["python manage.py runserver 127.0.0.1:{port}"]],
  [{ "main.py": "app = FastAPI()" }, ["python -m uvicorn main:app --reload --port {port}"]],
  [{ "package.json": "null", "main.py": "print()" }, []],
])("detects %j", async (files, commands) => {
  const root = mkdtempSync(join(tmpdir(), "bosun-detect-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries({ ...files, ".git": "" })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  expect((await detectRecipes(root)).map(({ command }) => command.join(" "))).toEqual(commands);
});

test.each([
  [[3000, 5173], "http://localhost:3000\nLocal:   http://localhost:5173/shop/", 5173, "/shop/"],
  [[3000, 8080], "Listening at http://127.0.0.1:8080/health", 8080, "/"],
  [[4000, 41_000], "Local: http://localhost:22/", 4000, "/"],
  [[9229], "Debugger listening on ws://127.0.0.1:9229/id", undefined, undefined],
  [[80], "Local: http://localhost:80//elsewhere.example", 80, "/elsewhere.example"],
])("of the ports %j, after %j, shows %s", (ports, logs, port, path) => {
  expect(chooseAddress(ports, logs)).toEqual(port && { port, path });
});

test("a chosen port counts only if the server listens on it", () => {
  expect(chooseAddress([3000, 5173], "Local: http://localhost:5173/", 3000)?.port).toBe(3000);
  expect(chooseAddress([3000], "", 22)).toBeUndefined();
});

test.each([
  ["npm", "vite", ["--", "--port", "7"]],
  ["pnpm", "astro dev", ["--port", "7"]],
  ["npm", "vite --port 3000", []],
  ["npm", "vite build && serve", []],
  ["npm", "next dev", []],
])("%s passes a worktree's port to %j as %j", (manager, script, flags) => {
  expect(portFlag({ id: "dev", folder: ".", command: [manager], script }, "7")).toEqual(flags);
});
