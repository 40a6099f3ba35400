import {
  chmodSync,
  existsSync,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sharedHost } from "../harness/fixtures.ts";
import { Repository } from "../harness/repository.ts";
import { cloneOf, contentsOf, lines, project, worktreeOf } from "./projects.ts";

const host = sharedHost();
const remove = (path, flags = {}) => host.call("worktrees.remove", { path, ...flags });
const kindsIn = async (path) => (await host.call("worktrees.risks", { path })).map((r) => r.kind);

const wipe = (tree, name) => rmSync(join(tree.path, name), { recursive: true, force: true });
const put = (tree, name, bytes) => {
  wipe(tree, name);
  tree.write({ [name]: bytes });
};

/** Each leaves something that exists only in the worktree. */
const deeds = {
  edit: (tree, bytes) => put(tree, "a.txt", bytes),
  lineEnds: (tree, bytes) => put(tree, "dos.txt", `${bytes.toString("hex")}\r\nmixed\n`),
  oddName: (tree, bytes) => put(tree, `-é "$x"\n*.txt`, bytes),
  delete: (tree) => wipe(tree, "old.txt"),
  fileToFolder: (tree, bytes) => {
    wipe(tree, "shape");
    tree.write({ "shape/inner": bytes });
  },
  link: (tree, bytes) => {
    wipe(tree, "link");
    symlinkSync(`../${bytes.toString("hex")}`, join(tree.path, "link"));
  },
  secret: (tree, bytes) => {
    put(tree, ".env", bytes);
    chmodSync(join(tree.path, ".env"), 0o600);
  },
  ignored: (tree, bytes) => put(tree, "build/deep/out.bin", bytes),
  stagedOnly: (tree, bytes) => {
    put(tree, "staged.bin", bytes);
    tree.git("add", "staged.bin");
    wipe(tree, "staged.bin");
  },
  assumed: (tree, bytes) => {
    tree.git("update-index", bytes[0] % 2 ? "--assume-unchanged" : "--skip-worktree", "local.cfg");
    put(tree, "local.cfg", bytes);
  },
  commit: (tree, bytes, commits) => {
    put(tree, `c${commits.length}`, bytes);
    tree.git("add", `c${commits.length}`);
    tree.git("commit", "--message", bytes.toString("hex"), `c${commits.length}`);
    commits.push(tree.git("rev-parse", "HEAD"));
  },
  detach: (tree, bytes, commits) => {
    tree.git("checkout", "--detach");
    deeds.commit(tree, bytes, commits);
  },
  leaveDetached: (tree, bytes, commits) => {
    deeds.detach(tree, bytes, commits);
    tree.git("checkout", tree.row.branch);
  },
};

test("removal refuses any work, and with --save a restore gives back every byte", async () => {
  const tracked = { "old.txt": "old", shape: "file", "local.cfg": "shared" };
  const repository = project(host, { ...tracked, ".gitattributes": "*.txt text=auto\n" });
  repository.write({ ".env": "KEY=1" });
  const bytes = fc.uint8Array({ minLength: 8, maxLength: 40 }).map((each) => Buffer.from(each));
  const history = fc.array(fc.tuple(fc.constantFrom(...Object.keys(deeds)), bytes), {
    minLength: 1,
    maxLength: 8,
  });
  const everything = Object.keys(deeds).map((name, at) => [name, Buffer.from([at, 13, 10, 255])]);

  const holds = fc.asyncProperty(history, async (steps) => {
    const tree = await worktreeOf(host, repository);
    const commits = [];
    for (const [name, data] of steps) deeds[name](tree, data, commits);
    const state = () => [
      contentsOf(tree.path),
      tree.git("ls-files", "--stage"),
      tree.git("rev-parse", "HEAD", "--symbolic-full-name", "HEAD"),
    ];
    const before = state();

    await expect(remove(tree.path)).rejects.toMatchObject({ code: "conflict" });
    expect(state()).toEqual(before);
    expect((await remove(tree.path, { save: true })).saved).toHaveLength(1);
    expect(existsSync(tree.path)).toBe(false);
    await host.call("worktrees.restore", { path: tree.path });
    expect(state()).toEqual(before);
    const held = repository.git(
      "rev-list",
      "--branches",
      "--glob=refs/bosun",
      before[2].split("\n")[0],
    );
    for (const commit of commits) expect(held).toContain(commit);
  });
  const numRuns = Number(process.env.BOSUN_TEST_RUNS ?? 5);
  await fc.assert(holds, { seed: 4, numRuns, examples: [[everything]], endOnFailure: true });

  // Alone, so that no deed is noticed only for the sake of another.
  for (const name of ["secret", "ignored", "stagedOnly", "assumed", "leaveDetached"]) {
    const tree = await worktreeOf(host, repository);
    deeds[name](tree, Buffer.from(name), []);
    expect(await kindsIn(tree.path), name).toHaveLength(1);
  }
});

test("a file that the user writes during the set-up goes only on their word", async () => {
  const repository = project(host, { ".gitignore": lines("build/", "*.local") });
  const cwd = repository.path;
  const install = "mkdir -p build/lib && cd build/lib && touch 1 2 3 4 5 6 && cd ../..";
  const afterCreate = `${install}; echo begun; until [ -e notes.local ]; do sleep 0.02; done`;
  await host.call("worktrees.settings", { cwd, afterCreate });
  const { id, path } = await host.call("worktrees.create", { cwd });
  const rows = host.follow("worktrees.list");
  await rows.find((row) => row.id === id && row.command?.output.includes("begun"));
  rows.stop();
  // In one step, as the command ends once it is there.
  writeFileSync(`${path}.notes`, "mine");
  renameSync(`${path}.notes`, join(path, "notes.local"));
  await host.call("worktrees.prepare", { cwd: path });

  await expect(remove(path)).rejects.toThrow("after create ran: notes.local, build/");
  const [ref] = (await remove(path, { save: true })).saved;
  expect(repository.git("show", `${ref}:notes.local`)).toBe("mine");

  await host.call("worktrees.settings", { cwd, afterCreate: `${install}; git init -q build/dep` });
  const other = await worktreeOf(host, repository);
  other.write({ "build/lib/1": "patched" });
  await expect(remove(other.path, { save: true })).rejects.toThrow("after create ran: build/");
  await expect(remove(other.path, { discardSetup: true })).rejects.toThrow("there: build/lib/1");
  const flags = ["--save", "--discard-setup"];
  const { saved } = await host.json(["worktrees", "remove", ...flags, other.path]);
  expect(repository.git("diff", "--name-only", "main", saved[0])).toBe("build/lib/1");
});

test("what was only copied in goes quietly, with the unused branch", async () => {
  const repository = project(host);
  repository.write({ ".env": "KEY=1" });
  await host.call("worktrees.settings", { cwd: repository.path, beforeDestroy: "echo no; false" });
  const tree = await worktreeOf(host, repository);
  expect(contentsOf(tree.path)).toHaveProperty([".env"]);
  await expect(remove(tree.path)).rejects.toThrow(/before destroy exited with status 1.*\nno/);

  await host.call("worktrees.settings", {
    cwd: repository.path,
    beforeDestroy: "echo late > late",
  });
  await expect(remove(tree.path)).rejects.toThrow("untracked files: late");
  wipe(tree, "late");
  expect(await host.json(["worktrees", "remove", "--skip-command", tree.path])).toEqual({
    path: tree.path,
    saved: [],
  });
  expect(repository.git("branch", "--format=%(refname:short)")).toBe("main");
  expect(repository.git("worktree", "list").split("\n")).toHaveLength(1);
});

test("work that was squashed on the remote counts as merged, though the lines changed again", async () => {
  const origin = project(host);
  const clone = cloneOf(host, origin);
  const tree = await worktreeOf(host, clone);
  tree.commit("First", { "a.txt": lines("1", "two", "three") });
  tree.commit("Second", { "b.txt": "b" });
  origin.commit("Nearly", { "a.txt": lines("1 ", "two", "three"), "b.txt": "b" });
  expect(await kindsIn(tree.path)).toEqual(["unmerged"]);
  origin.commit("Squashed", { "a.txt": lines("1", "two", "three") });
  origin.commit("Later", { "a.txt": lines("uno", "two", "three") });
  expect(await remove(tree.path)).toEqual({ path: tree.path, saved: [] });
});

test("a rebase, a nested repository or a submodule's own work is refused even with --save", async () => {
  const library = project(host);
  const repository = project(host, { "src/b.txt": "b" });
  const local = ["-c", "protocol.file.allow=always", "submodule"];
  repository.git(...local, "add", library.path, "library");
  repository.commit("Add the library");
  const tree = await worktreeOf(host, repository);
  const expectRefusal = async (words) => {
    const before = contentsOf(tree.path);
    await expect(remove(tree.path, { save: true, discardIgnored: true })).rejects.toThrow(words);
    expect(contentsOf(tree.path)).toEqual(before);
  };

  for (const folder of ["src", "build/nested"]) {
    tree.git("init", folder);
    await expectRefusal(`work of their own: ${folder}`);
    wipe(tree, `${folder}/.git`);
  }
  writeFileSync(Buffer.concat([Buffer.from(`${tree.path}/build/`), Buffer.from([0xff])]), "x");
  await expect(remove(tree.path, { save: true })).rejects.toThrow("cannot be saved");
  wipe(tree, "build");

  tree.git(...local, "update", "--init");
  const module = new Repository(host.scratch, join(tree.path, "library"));
  module.write({ ".env": "mine" });
  await expectRefusal("work of their own: library");
  wipe(module, ".env");
  expect(await kindsIn(tree.path)).toEqual([]);
  module.git(
    "-c",
    "user.name=T",
    "-c",
    "user.email=t@example.invalid",
    "commit",
    "--allow-empty",
    "-m",
    "Own",
  );
  module.git("checkout", "HEAD^");
  await expectRefusal("work of their own: library");

  tree.commit("Mine", { "a.txt": "mine" });
  repository.commit("Theirs", { "a.txt": "theirs" });
  expect(() => tree.git("rebase", "main")).toThrow(/rebase/);
  await expectRefusal("a rebase");
});

test("only a worktree is ever removed", async () => {
  const repository = project(host, { "src/b.txt": "b" });
  const [tree, replaced] = [await worktreeOf(host, repository), await worktreeOf(host, repository)];
  rmSync(replaced.path, { recursive: true });
  mkdirSync(replaced.path);
  for (const path of [repository.path, host.folder(), join(tree.path, "src"), replaced.path]) {
    await expect(remove(path, { save: true })).rejects.toThrow(/(not|no longer) a worktree/);
    expect(existsSync(path)).toBe(true);
  }

  const byHand = join(host.folder(), "by hand");
  repository.git("worktree", "add", "-b", "mine", byHand);
  expect(await remove(byHand)).toMatchObject({ keptBranch: "mine" });
  expect(existsSync(byHand)).toBe(false);
});

test("the index of a worktree whose folder was deleted is not dropped", async () => {
  const tree = await worktreeOf(host, project(host));
  tree.write({ "new.txt": "staged" });
  tree.git("add", "new.txt");
  const before = contentsOf(tree.path);
  rmSync(tree.path, { recursive: true });
  await expect(remove(tree.path)).rejects.toThrow("uncommitted changes: new.txt");
  await host.call("worktrees.restore", { path: tree.path });
  expect(contentsOf(tree.path)).toEqual(before);
});

test("a branch goes with its settings, and one without leaves Git's settings file in place", async () => {
  const repository = project(host);
  const [plain, described] = [
    await worktreeOf(host, repository),
    await worktreeOf(host, repository),
  ];
  repository.git("config", `branch.${described.row.branch}.description`, "Mine");
  const settingsFile = () => statSync(join(repository.path, ".git", "config")).ino;
  const before = settingsFile();
  await remove(plain.path);
  expect(settingsFile()).toBe(before);
  await remove(described.path);
  expect(repository.git("branch")).toBe("* main");
  expect(repository.git("config", "--list")).not.toContain("Mine");
});
