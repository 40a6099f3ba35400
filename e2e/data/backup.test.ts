import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { Encrypter } from "age-encryption";
import Sqlite from "better-sqlite3";
import { beforeAll, expect, test } from "vitest";
import { addChannel } from "../channels/setup.ts";
import { Telegram } from "../channels/stand-ins/telegram.ts";
import { Terminal, script } from "../cli/terminal.ts";
import { Parent } from "../delegation/parent.ts";
import { Conversation, agentText } from "../harness/conversation.ts";
import { crashesOf, createHost, sharedHost } from "../harness/fixtures.ts";
import { addMachine } from "../harness/machine.ts";
import { Repository } from "../harness/repository.ts";
import { startOn } from "../sessions/far.ts";
import { addTask, runOnceIt } from "../tasks/tasks.ts";
import { findLeaks, passphraseFile, unlock } from "../vault/vault.ts";
import { Flow, statusesOf } from "../workflows/flows.ts";
import { contentsOf, furnish } from "./contents.ts";

// The tests follow one story, in order.

const host = sharedHost();
const { data, root } = host.scratch;
const [plain, sealed] = [join(root, "-plain $é.tar.gz"), join(root, "sealed.age")];
const telegram = new Telegram();
let parent,
  parentTurns,
  child,
  proof,
  deviceToken,
  before,
  settled,
  streaming,
  heard,
  run,
  flow,
  channel,
  secret,
  repository;

const namesIn = (file) => execFileSync("tar", ["-tzf", file], { encoding: "utf8" });
const statusWith = async ({ url }, token) => {
  const headers = { authorization: `Bearer ${token}` };
  return (await fetch(`${url}/api/devices.self`, { method: "POST", headers, body: "{}" })).status;
};
const stampsIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => /\.db|restore|replaced/.test(name))
    .map((name) => `${name} ${fs.statSync(join(folder, name)).mtimeMs}`);

/** The backup under its passphrase at the format's least cost, since each try of `sealed` takes a second. */
async function lightlySealed() {
  const encrypter = new Encrypter();
  encrypter.setPassphrase("correct horse");
  encrypter.setScryptWorkFactor(1);
  const file = join(host.folder(), "sealed.age");
  fs.writeFileSync(file, await encrypter.encrypt(fs.readFileSync(plain)));
  return file;
}

function edit(folder, service, statement) {
  new Sqlite(join(folder, "private", `${service}.db`)).exec(statement).close();
}

beforeAll(async () => {
  await telegram.start();
  return () => telegram.close();
});

test("a backup is made while turns stream and runs are under way", async () => {
  const unlimited = { sessions: null, runs: null, trashed: 0 };
  expect(await host.json(["data", "retention"])).toEqual(unlimited);
  ({ proof, deviceToken } = await furnish(host));
  channel = await addChannel(host, proof, telegram);
  const task = await addTask(host, "say begun ;; gate never", { name: "Slow" });
  repository = Repository.create(host.scratch, { "kept.txt": "kept" });
  fs.mkdirSync(join(data, "private", "of-a-later-feature", "empty"), { recursive: true });
  settled = (await host.call("sessions.list", {})).map(({ id }) => id);
  before = await contentsOf(host, proof, settled);
  expect(before.mcpServers).toMatchObject([{ health: "healthy" }, { health: "healthy" }]);

  run = (await host.call("tasks.run", { task })).id;
  await runOnceIt(host, run, ({ session }) => session);
  flow = await Flow.start(host, repository.path, [{ id: "ask", approval: "Go on?" }]);
  await flow.request("ask");
  parent = await Parent.start(host);
  child = await parent.held();
  await parent.endTurn();
  parentTurns = (await host.call("sessions.get", { session: parent.session })).turns;
  streaming = await Conversation.start(host, "flow stop");
  await streaming.send("say queued");
  heard = await streaming.timeline.until(
    (items) => agentText(items).includes("w20 ") && agentText(items),
  );

  secret = passphraseFile(host, "correct horse");
  expect(await host.json(["backup", plain])).toMatchObject({ file: plain, encrypted: false });
  await host.json(["backup", sealed, "--passphrase-file", secret]);
  streaming.open("stop");
  expect(await streaming.result(1)).toMatchObject({
    status: "completed",
    text: streaming.flowed("stop"),
  });

  expect(fs.statSync(plain).mode & 0o777).toBe(0o600);
  expect(namesIn(plain)).toContain("sessions/private/sessions.db");
  expect(namesIn(plain)).not.toMatch(/api-token|\.key|worktrees|keeper|logs|-wal/);
  expect(fs.readFileSync(sealed, "latin1")).toMatch(/^age-encryption.org\/v1\n-> scrypt /);
  expect((await host.cli(["backup", plain])).stderr).toContain("exists");
});

test("it restores into an empty folder, whole, and nothing reruns or regains access", async () => {
  const other = createHost();
  const restored = await other.json(["restore", sealed, "--passphrase-file", secret, "--yes"]);
  expect(restored).toMatchObject({
    kept: null,
    counts: { sessions: 6, tasks: 3, vault: 1, devices: 1 },
  });
  await other.up();

  expect(await other.call("vault.status", {})).toMatchObject({ state: "locked" });
  expect(await contentsOf(other, await unlock(other), settled)).toEqual(before);
  expect(fs.existsSync(join(other.scratch.data, "private/of-a-later-feature/empty"))).toBe(true);
  const [key, itsCopy] = [data, other.scratch.data].map((folder) =>
    fs.readFileSync(join(folder, "private/unattended.key")),
  );
  expect(itsCopy).toEqual(key);

  const talk = new Conversation(other, streaming.session, streaming.cwd);
  const cut = await talk.result(1);
  expect(cut).toMatchObject({ status: "interrupted", error: expect.stringContaining("backup") });
  expect(cut.text.startsWith(heard) && streaming.flowed("stop").startsWith(cut.text)).toBe(true);
  expect(await talk.result(2)).toMatchObject({ status: "cancelled", text: "" });

  expect((await other.call("tasks.list", {})).map(({ paused }) => paused)).toEqual([
    true,
    true,
    true,
  ]);
  expect(await other.call("syncSets.list", {})).toMatchObject([{ paused: true }]);
  expect(await other.call("runs.get", { run })).toMatchObject({
    status: "unknown",
    attention: true,
  });
  expect(statusesOf(await new Flow(other, flow.run).result())).toEqual({ ask: "interrupted" });
  expect(await other.json(["requests"])).toEqual([]);
  expect(await other.call("channels.get", { channel: channel.id })).toMatchObject({
    enabled: false,
  });
  expect(await statusWith(other, deviceToken)).toBe(401);
  expect(await statusWith(other, host.token)).toBe(401);
  expect((await other.call("sessions.list", {})).filter(({ live }) => live)).toEqual([]);

  expect(await talk.run("say onward")).toMatchObject({ status: "completed", text: "onward" });
  // A child's end would otherwise wake its parent with a prompt.
  expect(await other.call("sessions.get", { session: child.session })).toMatchObject({
    status: "interrupted",
  });
  expect(await other.call("sessions.get", { session: parent.session })).toMatchObject({
    turns: parentTurns,
  });
  expect(crashesOf(other)).toEqual([]);

  // Data of a newer version: no other service migrates, and no backup of it is taken for ours.
  await other.down();
  edit(other.scratch.data, "machines", "UPDATE migrations SET version = version + 1");
  const stamps = stampsIn(other.scratch.data);
  for (const refused of [
    await other.cli(["up"]),
    await host.cli(["restore", other.scratch.data, "--yes"]),
  ])
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("newer Bosun") });
  expect(stampsIn(other.scratch.data)).toEqual(stamps);
});

test("a damaged file, a wrong passphrase and a missing --yes change nothing", async () => {
  const other = createHost();
  const bytes = fs.readFileSync(plain);
  const flipped = Buffer.from(bytes);
  flipped[bytes.length >> 1] ^= 1;
  const variant = (content) => {
    const file = join(other.folder(), "backup");
    fs.writeFileSync(file, content);
    return [file, "--yes"];
  };
  const cases = [
    [variant(flipped), 1, /damaged|cannot be restored/],
    [variant(bytes.subarray(0, -4)), 1, /damaged/],
    [variant(""), 1, /not a backup/],
    [
      [await lightlySealed(), "--yes", "--passphrase-file", passphraseFile(other, "wrong")],
      1,
      /not this file's passphrase/,
    ],
    [[plain], 2, /sessions\.db[^]*Give --yes/],
  ];
  for (const [args, status, words] of cases)
    expect(await other.cli(["restore", ...args])).toMatchObject({
      status,
      stderr: expect.stringMatching(words),
    });
  const clearing = await other.cli(["data", "clear", "--yes"]);
  expect(clearing.stderr).toContain("holds no data of Bosun's");
  expect(fs.existsSync(other.scratch.data)).toBe(false);
});

test("a restore on a running host ends agents elsewhere, and what it replaced restores too", async () => {
  const far = await addMachine(host);
  const away = await startOn(host, far, "say away ;; gate never");
  await away.heard("away");
  const { path: worktree } = await host.call("worktrees.create", {
    cwd: repository.path,
    title: "New",
  });
  // As a backup finds a worktree that is being made, and a sign-in under a key that it leaves out.
  edit(data, "workspace", "UPDATE worktrees SET data = json_set(data, '$.state', 'creating')");
  const { id: tides } = await host.call("mcpServers.get", { server: "tides" });
  edit(data, "vault", `INSERT INTO sealed VALUES ('server-sign-ins', '${tides}', randomblob(99))`);
  const file = join(root, "later.tar.gz");
  await host.json(["backup", file]);

  fs.writeFileSync(join(worktree, "since.txt"), "mine");
  const later = await Conversation.start(host, "say made later ;; gate never");
  await later.heard("made later");
  const [supervisor] = await host.pids("supervisor");
  const { kept, running } = await host.json(["restore", file, "--yes"]);

  expect([running, await host.pids("supervisor")]).toEqual([true, [supervisor]]);
  expect((await host.call("sessions.list", {})).map(({ id }) => id)).not.toContain(later.session);
  expect(await contentsOf(host, await unlock(host), settled)).toEqual(before);
  expect(await host.call("vault.status", {})).toMatchObject({ damaged: 0 });
  expect(await statusWith(host, deviceToken)).toBe(401);
  expect(await away.result()).toMatchObject({ status: "interrupted", text: "away" });
  expect(await away.run("say onward")).toMatchObject({ status: "completed", text: "onward" });
  expect(fs.readFileSync(join(worktree, "since.txt"), "utf8")).toBe("mine");
  expect((await host.json(["data"])).kinds).toContainEqual({
    kind: "replaced",
    bytes: expect.any(Number),
  });

  await host.json(["restore", kept, "--yes"]);
  expect(await later.result()).toMatchObject({ status: "interrupted", text: "made later" });
});

test.runIf(script)(
  "in a terminal it asks, and any answer but the right one changes nothing",
  async () => {
    const restoring = new Terminal(host, ["restore", await lightlySealed()]);
    await restoring.shows(/passphrase/);
    restoring.type("correct horse\r");
    await restoring.shows(/It is whole[^]*Restore it into/);
    restoring.type("\r");
    const clearing = new Terminal(host, ["data", "clear"]);
    await clearing.shows(/Clear all data\?/);
    clearing.type("y\r");
    await clearing.shows(/Type `clear`/);
    clearing.type("y\r");

    for (const terminal of [restoring, clearing]) {
      expect(await terminal.status).toBe(1);
      expect(terminal.screen).toContain("Nothing was changed");
    }
    expect(restoring.screen).not.toContain("horse");
  },
);

test("sessions past the age that the user names go to the trash", async () => {
  const all = await host.call("sessions.list", {});
  const { trashed } = await host.json(["data", "retention", "--sessions", "0.000000001"]);
  expect(trashed).toBe(all.length - 1);
  expect(await host.call("sessions.list", {})).toMatchObject([{ pinned: true }]);
  expect(await host.call("sessions.trash", {})).toHaveLength(trashed);
});

test("clearing leaves repositories, worktrees and what is not Bosun's", async () => {
  const { path } = await host.call("worktrees.create", { cwd: repository.path, title: "Work" });
  const theirs = [join(path, "uncommitted.txt"), join(data, "my-notes.txt")];
  for (const file of theirs) fs.writeFileSync(file, "mine");
  expect(await host.cli(["data", "clear"])).toMatchObject({ status: 2 });
  await host.json(["data", "clear", "--yes"]);

  expect(await host.call("sessions.list", {})).toEqual([]);
  expect(await host.call("tasks.list", {})).toEqual([]);
  expect(await host.call("vault.status", {})).toMatchObject({ state: "missing" });
  expect(findLeaks(data, ["The plan for the lighthouse", "It is painted red"])).toEqual([]);
  expect(theirs.map((file) => fs.readFileSync(file, "utf8"))).toEqual(["mine", "mine"]);
  expect(repository.git("worktree", "list")).toContain(path);
});
