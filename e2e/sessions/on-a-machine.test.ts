import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { programsOf } from "../agents/real/pinned.ts";
import { noCloud, recipes } from "../agents/real/recipes.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { ended } from "../harness/processes.ts";
import { findNode24 } from "../harness/programs.ts";
import { Repository } from "../harness/repository.ts";
import { addSshMachine } from "../harness/sshd.ts";
import { eventually } from "../harness/waiting.ts";
import { addWriter } from "../pull-requests/writer.ts";
import { Viewer } from "../terminals/viewer.ts";
import { startScriptedModel } from "../tools/scripted-model/server.ts";
import { read, startOn } from "./far.ts";

const host = sharedHost();
const node = findNode24();
let box;

beforeAll(async () => {
  box = await addSshMachine(host, "box", { env: noCloud, node, programs: ["bwrap"] });
  const path = node ? `PATH="$PATH:${programsOf("claude")}"` : "";
  writeFileSync(
    join(box.home, ".profile"),
    `${path}\nexport SIDE=far PROMPT_COMMAND="PS1='ready> '"\n`,
  );
});

test.skipIf(!node)("a real agent edits over SSH; then diff, rewind and a terminal", async () => {
  const model = await startScriptedModel();
  onTestFinished(() => model.close());
  const { variables } = recipes.claude(model.url, false);
  await host.call("agents.saveProfile", { agent: "claude", profile: "stock", variables });
  const { path: cwd } = Repository.create(box, { "a.txt": "one\n" });

  const flags = ["--machine", "box", "--cwd", cwd, "--permissions", "edits", "--profile", "stock"];
  const { session } = await host.json([
    "run",
    "--agent",
    "claude",
    ...flags,
    `WRITE: ${cwd}/b.txt hello`,
  ]);
  expect(read(cwd, "b.txt")).toContain("hello");
  // Only the far side has this agent, and it kept its state in the home folder there.
  expect([box.home, host.scratch.home].map((home) => existsSync(join(home, ".claude")))).toEqual([
    true,
    false,
  ]);
  const shown = await host.json(["show", session]);
  expect(shown).toMatchObject({ cwd, machine: "box", status: "completed" });

  const of = { kind: "session", session, turn: 1 };
  const { files } = await host.call("git.diff", { cwd: box.place(cwd), of });
  expect(files).toMatchObject([{ path: "b.txt", added: 1 }]);
  await host.json(["rewind", session, "--turn", "1"]);
  expect(existsSync(join(cwd, "b.txt"))).toBe(false);

  const terminal = await host.call("terminals.open", { session });
  const viewer = new Viewer(host, terminal.id);
  onTestFinished(() => viewer.client.close());
  await viewer.shows(/ready>/);
  viewer.type('echo "[$SIDE $(ls)]"\r');
  await viewer.shows(/\[far a\.txt\]/);
  const { processes } = await host.call("processes.list", { session });
  expect(processes.map((each) => each.terminal)).toEqual(
    expect.arrayContaining([undefined, terminal.id]),
  );
  const shell = processes.find((each) => each.terminal);
  expect(await host.call("processes.output", { session, process: shell.id })).toMatchObject({
    source: "terminal",
    text: expect.stringContaining("[far a.txt]"),
  });
  const agent = processes.find((each) => !each.terminal && !each.parent);
  await host.call("processes.signal", { session, process: agent.id, action: "kill" });
  await ended(agent.pid);
});

test("folders are browsed, made and refused there, and keep their own defaults", async () => {
  const name = `it's "$HOME" é`;
  const { path } = await host.call("projects.createFolder", { parent: "@box:~", name });
  expect(path).toBe(box.place(join(box.home, name)));
  expect((await host.call("projects.browse", { path: "@box:~" })).folders).toContainEqual({
    name,
    path,
  });
  await host.call("projects.defaults", { cwd: path, agent: "fault", permissions: "auto" });
  expect(await host.call("projects.defaults", { cwd: join(box.home, name) })).not.toHaveProperty(
    "agent",
  );

  const { text } = await host.json(["run", "--machine", "box", "--cwd", `~/${name}`, "about"]);
  expect(JSON.parse(text)).toMatchObject({ cwd: join(box.home, name), env: { SIDE: "far" } });
  await expect(startOn(host, box, "say no", { cwd: "C:\\app" })).rejects.toThrow(/POSIX paths/);
  await expect(startOn(host, box, "say no", { cwd: "@other:/srv" })).rejects.toThrow(/not on box/);
  await expect(startOn(host, { ...box, name: "nowhere" }, "hi")).rejects.toThrow(
    "no machine nowhere",
  );
  const run = await host.call("composer.run", { cwd: path, command: "echo $SIDE" });
  expect(run).toMatchObject({ output: "far\n", code: 0 });
});

test("prompts are enhanced, commits drafted and tools bridged to stdio over there", async () => {
  await host.addFaultAgent("plain", { AGENT_LACKS_HTTP_MCP: "1" });
  const { path: cwd } = Repository.create(box, { "a.txt": "one\n" });
  const talk = await startOn(host, box, "servers .servers", { cwd, agent: "plain" });
  const { session } = await talk.result();

  const [{ command, args, env }] = JSON.parse(read(cwd, ".servers"));
  expect(args[0].startsWith(box.home)).toBe(true);
  const given = Object.fromEntries(env.map(({ name, value }) => [name, value]));
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ command, args, env: { ...box.env, ...given } }));
  const { content } = await client.callTool({ name: "bosun_capabilities" });
  expect(JSON.parse(content[0].text).session).toBe(session);

  const { text } = await host.call("composer.enhance", { session, text: "about" });
  expect(JSON.parse(text)).toMatchObject({ env: { SIDE: "far" } });
  const heard = await addWriter(host);
  await host.call("sessions.switch", { session, agent: "writer" });
  writeFileSync(join(cwd, "a.txt"), "two\n");
  expect((await host.call("commits.draft", { session, take: "all" })).message).toContain("Drafted");
  expect(heard().join()).toContain("+two");
});

test("an edit is judged by the links there", async () => {
  const talk = await startOn(host, box, "say ready", { permissions: "edits" });
  symlinkSync(box.home, join(talk.cwd, "out"));
  const edit = (path) =>
    `propose ${JSON.stringify({ title: "Edit", kind: "edit", content: [{ type: "diff", path, newText: "x" }] })}`;
  expect((await talk.run(edit(join(talk.cwd, "a.txt")))).text).toBe("once");
  await talk.send(edit(join(talk.cwd, "out", ".profile")));
  await talk.answer(false);
  expect((await talk.result()).text).toBe("no");
});

test("attachments go there, media and traffic come back, and erasing leaves neither", async () => {
  const bytes = randomBytes(2.5 * 2 ** 20);
  const { id } = await host.upload(
    "attachments.upload",
    { name: "a #1 é.bin", size: bytes.length },
    new Blob([bytes]),
  );
  const talk = await startOn(host, box, "blocks", { attachments: [id] });
  const { session, cwd } = talk;
  const copy = fileURLToPath(JSON.parse((await talk.result()).text).at(-1).uri);
  expect(copy.startsWith(box.home)).toBe(true);
  expect(readFileSync(copy).equals(bytes)).toBe(true);

  await talk.run("write shot.png drawn");
  const [asset] = await host.call("sessions.assets", { session });
  const media = await host.readBytes("sessions.media", {
    session,
    position: asset.position,
    path: asset.id,
  });
  expect(Buffer.from(media).toString()).toBe("drawn\n");
  expect(
    (await talk.run('mcp bosun_act {"operation": "tools.showFile", "input": {"path": "shot.png"}}'))
      .text,
  ).toContain("shown");
  expect(await host.read("sessions.traffic", { session })).toContain("session/prompt");
  const { path } = await host.call("transcripts.start", { session, folder: box.place(cwd) });
  expect(readFileSync(path.replace("@box:", ""), "utf8")).toContain("write shot.png drawn");

  const spool = join(dirname(copy), "../../private/keeper/spools", `agent-${session}-1`);
  expect(existsSync(spool)).toBe(true);
  await host.call("sessions.delete", { session, forever: true });
  expect(await host.call("sessions.trash", {})).toEqual([]);
  await eventually("both to go", () => ![copy, spool].some(existsSync));
});

test("a worktree is made, forked in and removed there, and has its project's defaults", async () => {
  const { path: cwd } = Repository.create(box, { "a.txt": "one\n" });
  const flags = ["--agent", "fault", "--machine", "box", "--cwd", cwd, "--worktree"];
  const { session, text } = await host.json(["run", ...flags, "sh pwd"]);
  const worktree = text.trim();
  const command = "echo $BOSUN_WORKTREE";
  expect((await host.call("composer.run", { cwd: box.place(worktree), command })).output).toBe(
    text,
  );
  expect(worktree.startsWith(box.home)).toBe(true);
  const fork = await host.call("sessions.fork", { session });
  expect(fork).toMatchObject({ machine: "box", cwd: box.place(worktree), project: box.place(cwd) });
  await host.call("projects.defaults", { cwd: box.place(cwd), permissions: "edits" });
  const inside = await startOn(host, box, "say ok", { cwd: worktree });
  await inside.result();
  expect(await host.call("sessions.get", { session: inside.session })).toMatchObject({
    permissions: "edits",
  });
  await host.call("worktrees.remove", { path: fork.cwd });
  expect(await host.call("sessions.get", { session })).toMatchObject({ live: false });
  await expect(host.call("sessions.prompt", { session, prompt: "say no" })).rejects.toThrow(
    /is gone/,
  );
});

test("an agent is confined there, and stopped if its guard goes while the link is down", async () => {
  await host.call("confinement.settings", {
    add: { agent: "fault", folder: box.place(host.agentStore) },
  });
  const repository = Repository.create(box, { "a.txt": "one\n" });
  const script = `sh echo a > inside; echo a > ${box.home}/outside; echo end`;
  const talk = await startOn(host, box, script, { cwd: repository.path, confined: true });
  expect((await talk.result()).status).toBe("completed");
  expect([join(talk.cwd, "inside"), join(box.home, "outside")].map(existsSync)).toEqual([
    true,
    false,
  ]);

  const { processes } = await host.call("processes.list", { session: talk.session });
  box.wire.cut();
  repository.git("config", "user.name", "Other");
  await Promise.all(processes.map(({ pid }) => ended(pid)));
  box.wire.mend();
  await host.call("links.connect", { machine: "box" });
  await talk.becomes(({ live }) => !live);
});
