import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { Git, gitCommandOf } from "#machine/git.ts";
import { ScopedPrograms } from "#machine/scoped.ts";
import { LoginShell } from "#machine/login-shell.ts";
import { Standings } from "./standings.ts";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "bosun-standings-")));
afterAll(() => rmSync(scratch, { recursive: true }));

test("a worktree costs one snapshot and one merge, though each pair shares another file", async () => {
  vi.stubEnv("BOSUN_HOME", join(scratch, "home"));
  const repository = join(scratch, "main");
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const run = (...args) => execFileSync("git", [...identity, ...args], { stdio: "pipe" });
  run("init", "-b", "main", repository);
  run("-C", repository, "commit", "--allow-empty", "-m", "First");
  const ids = ["a", "b", "c", "d"];
  const othersOf = (id) => ids.filter((other) => other !== id);
  const fileOf = (...pair) => pair.sort().join("");
  const rows = ids.map((id) => {
    const path = join(scratch, id);
    run("-C", repository, "worktree", "add", path);
    for (const other of othersOf(id)) writeFileSync(join(path, fileOf(id, other)), id);
    return { id, path, repository, base: "main" };
  });

  const git = new Git(new ScopedPrograms(["git"], new LoginShell(console as never)));
  const attempt = vi.spyOn(git, "attempt");
  const standings = new Standings(git);
  const found = await standings.look(rows);
  await standings.close();

  expect(found.map(({ conflicts }) => conflicts)).toEqual(
    ids.map((id) => othersOf(id).map((worktree) => ({ worktree, files: [fileOf(id, worktree)] }))),
  );
  const runs = (name) => attempt.mock.calls.filter(([, args]) => gitCommandOf(args) === name);
  expect([runs("commit-tree").length, runs("merge-tree").length]).toEqual([4, 3]);
});
