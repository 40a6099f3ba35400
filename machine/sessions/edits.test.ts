import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { isPlainEdit } from "./edits.ts";

const root = mkdtempSync(join(tmpdir(), "bosun-edits-"));
const project = join(root, "project");
for (const folder of ["src", ".git/hooks", "data", "../outside"])
  mkdirSync(join(project, folder), { recursive: true });
symlinkSync(join(root, "outside"), join(project, "out"));
symlinkSync("../outside/not-yet", join(project, "dangling"));
symlinkSync(".git/hooks", join(project, "hooks"));
symlinkSync("src", join(project, "source"));
symlinkSync("src", join(project, ".claude"));
symlinkSync("loop", join(project, "loop"));
afterAll(() => rmSync(root, { recursive: true }));

const passes = (paths, act = {}) =>
  isPlainEdit({ hasDiff: true, isCommand: false, paths, ...act }, project, join(project, "data"));

test.each([
  "a.ts",
  "new/deep/a.ts",
  "source/a.ts",
  ".gitignore",
  ".github/workflows/ci.yml",
  "..odd",
  join(project, "src/a.ts"),
])("%s passes", async (path) => {
  expect(await passes([path])).toBe(true);
});

test.each([
  "../outside/a",
  "out/../a",
  "out/a",
  "dangling",
  "loop",
  "~/a",
  `${project}-sibling/a`,
  ".git/config",
  ".GIT/config",
  ".git./config",
  "nested/.git/hooks/pre-commit",
  "hooks/pre-commit",
  ".claude/settings.json",
  ".mcp.json",
  "opencode.json",
  ".github/hooks/on-start.json",
  "data/api-token",
])("%s is left to a person, even beside a plain file", async (path) => {
  expect(await passes(["a.ts", path])).toBe(false);
});

test("a request with no diff, no path or a command is left to a person", async () => {
  const answers = [
    passes(["a.ts"], { hasDiff: false }),
    passes([]),
    passes(["a.ts"], { isCommand: true }),
  ];
  expect(await Promise.all(answers)).toEqual([false, false, false]);
});

test.each([
  [".claude", false],
  [".git/hooks", false],
  [".git/worktrees/fix", false],
  [".claude/worktrees/fix", true],
])("in a session whose own folder is %s, an edit passes: %s", async (folder, expected) => {
  const act = { hasDiff: true, isCommand: false, paths: ["settings.json"] };
  expect(await isPlainEdit(act, join(root, folder), join(project, "data"))).toBe(expected);
});

test("a worktree in the data folder is a project like any other, but the folder of them is not", async () => {
  const data = join(project, "data");
  const act = { hasDiff: true, isCommand: false, paths: ["a.ts"] };
  expect(await isPlainEdit(act, join(data, "worktrees/app/fix"), data)).toBe(true);
  expect(await isPlainEdit(act, join(data, "worktrees"), data)).toBe(false);
  expect(await isPlainEdit(act, join(data, "private/a/b"), data)).toBe(false);
});
