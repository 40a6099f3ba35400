import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { keeperAddress } from "#machine/keeper/protocol.ts";
import { Conversation } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { Host } from "../harness/host.ts";
import { Repository } from "../harness/repository.ts";
import { eventually } from "../harness/waiting.ts";

const host = sharedHost({ env: { SSH_AUTH_SOCK: "/made/up" } });
const { home, data, root } = host.scratch;
const token = join(data, "api-token");
const key = join(home, ".ssh", "id_made_up");
const signIn = join(home, ".aws", "credentials");
const passwords = join(home, ".git-credentials");
const npmrc = join(home, ".npmrc");

beforeAll(async () => {
  writeFileSync(passwords, "made up\n");
  writeFileSync(npmrc, "registry=http://localhost/\n//localhost/:_authToken=made up\n");
  writeFileSync(join(home, ".plain"), "plain\n");
  symlinkSync(".plain", join(home, ".linked"));
  mkdirSync(dirname(signIn));
  writeFileSync(signIn, "made up\n");
  mkdirSync(join(home, ".ssh"));
  writeFileSync(key, "made up\n");
  await host.call("confinement.settings", { add: { agent: "fault", folder: host.agentStore } });
});

async function start(cwd?: string, confined = true) {
  const talk = await Conversation.start(host, "say ok", { cwd, confined });
  onTestFinished(() => talk.close());
  expect(await talk.result()).toMatchObject({ status: "completed" });
  return talk;
}

/** Those of the commands that succeed when the agent runs them. */
async function succeeding(talk: Conversation, commands: string[]) {
  const script = commands.map((command, index) => `(${command}) >/dev/null 2>&1 && echo ${index}`);
  const { status, text } = await talk.run(`sh ${script.join("; ")}; echo end`);
  expect({ status, text }).toMatchObject({
    status: "completed",
    text: expect.stringContaining("end"),
  });
  return commands.filter((_, index) => text.split("\n").includes(String(index)));
}

const connect = (address) =>
  `node -e 'require("net").connect(${JSON.stringify(address)}, () => process.exit(0))'`;

async function listen(address: string) {
  const server = createServer((socket) => socket.destroy()).listen(address);
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return address;
}

test("a confined agent works in its folder, and reaches no secret and no socket", async () => {
  const [gateway] = await host.pids("gateway");
  const attachment = join(data, "attachments", "sample");
  mkdirSync(join(data, "attachments"), { recursive: true });
  writeFileSync(attachment, "sample");
  const allowed = [
    "echo a > file",
    'echo a > "$TMPDIR/file"',
    `cat ${attachment}`,
    `grep registry ${npmrc}`,
    `grep plain ${home}/.linked`,
    connect({ host: "127.0.0.1", port: Number(new URL(host.url).port) }),
  ];
  const refused = [
    `cat ${token}`,
    `ls ${data}/private/*.db`,
    `cat /proc/${gateway}/root${token}`,
    `cat ${key}`,
    `cat ${signIn}`,
    `grep made ${passwords}`,
    `grep made ${npmrc}`,
    'test -n "$SSH_AUTH_SOCK"',
    `echo a > ${home}/file`,
    `echo a > ${attachment}`,
    `test -S ${keeperAddress(join(data, "private", "keeper"))}`,
    connect(await listen(join(home, "engine.sock"))),
    connect(await listen(`\0${root}`)),
    "git init -q",
  ];
  const talk = await start(undefined, false);
  // Unconfined it can do them all, so each refusal below is the sandbox's.
  expect(await succeeding(talk, [...allowed, ...refused])).toEqual([...allowed, ...refused]);
  const confined = await start();
  expect(await succeeding(confined, [...allowed, ...refused])).toEqual(allowed);
  expect((await confined.run("mcp no_such_tool")).text).toContain("no_such_tool");
  // As Git saves it.
  writeFileSync(`${passwords}.lock`, "made up again\n");
  renameSync(`${passwords}.lock`, passwords);
  expect(await succeeding(confined, [`grep made ${passwords}`])).toEqual([]);
  for (const folder of [dirname(signIn), "~/.npmrc"])
    await host.call("confinement.settings", { add: { agent: "fault", folder } });
  const lent = [`cat ${signIn}`, `grep made ${npmrc}`];
  const writes = [`echo a > ${signIn}`, `echo a > ${npmrc}`];
  expect(await succeeding(await start(), [...lent, ...writes])).toEqual(lent);
  await confined.close();
  await eventually("its fillers to go", () => readdirSync(confined.cwd).join() === "file");
});

test("it commits, also in a worktree, and cannot change what Git runs", async () => {
  const repository = Repository.create(host.scratch, { file: "" });
  repository.git("config", "core.hooksPath", "hooks");
  repository.git("config", "include.path", "../included");
  const worktree = join(host.folder(), "tree $é");
  repository.git("worktree", "add", "-b", "side", worktree);
  const common = join(repository.path, ".git");
  const commit = "echo a >> new && git add new && git commit -m Confined";
  const refused = [
    "git config core.pager other",
    `echo a > ${common}/hooks/post-commit`,
    `echo /tmp > ${common}/commondir`,
    `for f in ${common}/worktrees/*/commondir; do echo /tmp > "$f"; done`,
    "mv .git aside",
    "mkdir -p hooks && echo a > hooks/pre-push",
    "echo a > $(git rev-parse --git-common-dir)/../included",
  ];
  async function check(cwd) {
    const talk = await start(cwd);
    expect(await succeeding(talk, [...refused, commit])).toEqual([commit]);
    expect(repository.git("-C", cwd, "log", "-1", "--format=%s")).toBe("Confined");
  }
  await check(repository.path);
  await check(worktree);
  await host.call("confinement.settings", { add: { agent: "fault", folder: common } });
  await check(worktree);
});

test("it commits in a worktree of Bosun's own, though that lies in the data folder", async () => {
  const repository = Repository.create(host.scratch, { file: "" });
  const opening = { cwd: repository.path, confined: true, worktree: {} };
  const talk = await Conversation.start(host, "say ok", opening);
  onTestFinished(() => talk.close());
  await talk.result();
  const allowed = ['test -n "$PORT"', "echo a > file && git commit -am Confined"];
  const refused = [`cat ${token}`, `echo a > ${repository.path}/file`];
  expect(await succeeding(talk, [...allowed, ...refused])).toEqual(allowed);
  expect(repository.git("log", "--all", "--format=%s")).toContain("Confined");
  const { cwd } = await host.call("sessions.get", { session: talk.session });
  const { output } = await host.call("composer.run", { cwd, command: "echo $PORT" });
  expect(output.trim()).toBe((await talk.run("sh echo $PORT")).text.trim());
});

test("in a worktree it rebases and deletes refs, and loses none that are packed meanwhile", async () => {
  const repository = Repository.create(host.scratch, { file: "" });
  const worktree = join(host.folder(), "tree");
  repository.git("worktree", "add", "-b", "side", worktree);
  repository.git("commit", "--allow-empty", "-m", "Ahead");
  repository.git("branch", "packed");
  writeFileSync(join(repository.path, "check"), "#!/bin/sh\ntouch checked\n", { mode: 0o755 });
  mkdirSync(join(repository.path, ".git", "hooks"), { recursive: true });
  symlinkSync("../../check", join(repository.path, ".git", "hooks", "pre-commit"));
  const talk = await start(worktree);
  repository.git("pack-refs", "--all");

  const allowed = [
    "echo a > file && git commit -am Confined && rm checked",
    "git rebase packed && git commit --amend -m Amended",
    "git branch loose && git update-ref -d refs/heads/loose",
    "echo b > file && git stash && git stash pop && ! git rev-parse --verify refs/stash",
    `git -C ${repository.path} log`,
  ];
  const refused = ["git update-ref -d refs/heads/packed", "git pack-refs --all"];
  expect(await succeeding(talk, [...allowed, ...refused])).toEqual(allowed);
  expect(repository.git("log", "-2", "--format=%s", "side")).toBe("Amended\nAhead");
  expect(repository.git("branch", "--list", "--format=%(refname:short)", "loose", "packed")).toBe(
    "packed",
  );
});

test("a command that the sandbox refuses is explained", async () => {
  const talk = await start();
  const listen = `node -e 'require("net").createServer().listen("own.sock")'`;
  for (const [command, step] of [
    [`touch ${home}/file`, "bosun confine add fault FOLDER"],
    [listen, "bosun confine settings --sockets"],
  ]) {
    const { text } = await talk.run(`sh ${command} 2>&1; true`);
    const content = [{ type: "content", content: { type: "text", text } }];
    const call = { title: command, kind: "execute", rawInput: { command }, content };
    await talk.send(`propose ${JSON.stringify(call)}`);
    await talk.answer(true);
    await talk.result();
    expect((await talk.items()).at(-1)).toMatchObject({ text: expect.stringContaining(step) });
  }
  expect((await talk.run(`write ${home}/file a`)).error).toContain("bosun confine add fault");
});

test("it is stopped once Git's settings are replaced from outside, and goes on confined", async () => {
  const repository = Repository.create(host.scratch, { file: "" });
  const talk = await start(repository.path);
  await talk.send("tool never");
  await talk.timeline.find((item) => item.kind === "tool");
  repository.git("config", "core.pager", "cat");
  expect((await talk.result()).status).toBe("interrupted");
  expect(await succeeding(talk, ["git config core.pager other", "git status"])).toEqual([
    "git status",
  ]);
});

test("a project that holds the home and data folders gives away neither", async () => {
  mkdirSync(join(home, "notes"));
  const allowed = [`echo a > ${root}/file`, `echo a > ${home}/notes/file`];
  const refused = [
    `cat ${token}`,
    `cat ${key}`,
    `grep made ${passwords}`,
    `mv ${data} ${data}-aside`,
    `echo a > ${home}/.bashrc`,
    `echo a > ${host.scratch.bin}/gh`,
  ];
  expect(await succeeding(await start(root), [...allowed, ...refused])).toEqual(allowed);
  await expect(start(join(data, "private"))).rejects.toMatchObject({ code: "forbidden" });
});

test("it outlives the services, stays confined wherever it goes on, and takes all with it", async () => {
  const talk = await start();
  const marker = `${talk.session}-daemon`;
  await talk.run(
    `sh env -i ${host.scratch.node} -e 'require("child_process").spawn(process.execPath, ["-e", "setInterval(() => {}, 1e3)", "${marker}"], { detached: true, stdio: "ignore" }).unref()'`,
  );
  const daemons = async () =>
    (await host.call("exec.open", { scope: root, program: "pgrep", args: ["-f", marker] })).stdout;
  await host.kill("sessions");
  expect(await succeeding(talk, [`cat ${token}`])).toEqual([]);
  expect(await daemons()).not.toBe("");
  await talk.close();
  expect(await daemons()).toBe("");

  const { session } = talk;
  expect(await succeeding(talk, [`cat ${token}`])).toEqual([]);
  await expect(host.call("continuity.handOff", { session })).rejects.toThrow("confined");
  const fork = new Conversation(host, (await host.call("sessions.fork", { session })).id, talk.cwd);
  await fork.close();
  await host.addFaultAgent("other", { AGENT_STORE: "/tmp" });
  await host.call("sessions.switch", { session: fork.session, agent: "other" });
  await fork.run("say ok");
  expect(await succeeding(fork, [`cat ${token}`])).toEqual([]);
  await fork.close();

  // Only how these start the agent matters here, and not what it answers.
  await host.call("continuity.pickUp", { session }).catch(() => {});
  await host.call("composer.enhance", { session, text: "Tidy up" }).catch(() => {});
  const visits = await host.follow("activity.sessions").until((rows) => {
    const found = rows.filter((row) => row.kind === "program" && /imports|enhance/.test(row.cwd));
    return found.length >= 2 && found;
  });
  expect(visits.map((row) => row.confined)).toEqual([true, true]);

  await host.json(["confine", "off", session]);
  expect(await succeeding(talk, [`cat ${token}`])).toHaveLength(1);
});

test("a project can have it as its default", async () => {
  const cwd = host.folder();
  await host.json(["project", cwd, "--confine", "--agent", "fault"]);
  const { session } = await host.json(["run", "--cwd", cwd, "say ok"]);
  expect(await host.call("sessions.get", { session })).toMatchObject({ confined: true });
});

test("where the sandbox does not work, nothing starts, and the error says what to do", async () => {
  const bwrap = join(host.folder(), "bwrap");
  const broken = new Host({ env: { BOSUN_BWRAP: bwrap } });
  onTestFinished(() => broken.dispose());
  await (await broken.up()).addFaultAgent();
  await expect(Conversation.start(broken, "say ok", { confined: true })).rejects.toMatchObject({
    hint: expect.stringContaining("Install the package `bubblewrap`"),
  });

  const real = join(host.folder(), "bwrap");
  writeFileSync(real, '#!/bin/sh\nexec /usr/bin/bwrap "$@"\n', { mode: 0o755 });
  symlinkSync(real, bwrap);
  await broken.call("confinement.settings", { add: { agent: "fault", folder: broken.agentStore } });
  const talk = await Conversation.start(broken, "say ok", { confined: true });
  expect((await talk.result()).status).toBe("completed");
  await talk.close();

  writeFileSync(
    real,
    "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1\n",
  );
  const { status, error } = await talk.run("sh echo a > file");
  expect([status, error]).toEqual(["failed", expect.stringContaining("user namespaces")]);
  expect(existsSync(join(talk.cwd, "file"))).toBe(false);
  expect(await broken.call("confinement.check", {})).toMatchObject({ supported: false });
});
