import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { Conversation, agentText } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { isAlive } from "../harness/processes.ts";
import { addSshMachine } from "../harness/sshd.ts";
import { eventually } from "../harness/waiting.ts";
import { read, startOn } from "./far.ts";

const host = sharedHost();
let box;

// Its clock is two hours slow, in every test.
beforeAll(async () => {
  const clock = join(host.scratch.root, "slow-clock.cjs");
  writeFileSync(clock, "const { now } = Date; Date.now = () => now() - 7_200_000;");
  box = await addSshMachine(host, "box", { env: { NODE_OPTIONS: `--require ${clock}` } });
});

/** Spares the wait for the link's next try. */
async function mend() {
  box.wire.mend();
  await host.call("links.connect", { machine: "box" });
}

const pidOf = async (talk) => JSON.parse((await talk.result()).text).pid;
const notices = async (talk) => (await talk.items()).filter(({ kind }) => kind === "notice");

test("turns, permissions, cancels and prompts all outlast a link that is down", async () => {
  const [streaming, asking, stopping, idle, bereft] = await Promise.all(
    ["flow go ;; write made.txt new", "ask npm test", "about", "about", "about"].map((prompt) =>
      startOn(host, box, prompt),
    ),
  );
  const [stoppingPid, , bereftPid] = await Promise.all([stopping, idle, bereft].map(pidOf));
  const fork = await host.call("sessions.fork", { session: idle.session });
  const closed = new Conversation(host, fork.id, idle.cwd);
  await stopping.send("say waiting ;; gate never");
  await Promise.all([streaming.heard("w3 "), asking.request(), stopping.heard("waiting")]);
  const waiting = host.spawn(["wait", streaming.session]);
  await waiting.printed(/w3 /);

  box.wire.cut();
  await stopping.cancel();
  await asking.answer(true);
  streaming.open("go");
  process.kill(bereftPid);
  await eventually("the agent to finish unheard", () =>
    existsSync(join(streaming.cwd, "made.txt")),
  );
  expect(await streaming.becomes(({ waitsFor }) => waitsFor)).toMatchObject({
    status: "running",
    live: true,
    waitsFor: "link",
  });
  expect((await host.cli(["show", streaming.session])).stdout).toContain("The link to box is down");
  expect((await closed.send("say cancelled")).status).toBe("queued");
  await closed.cancel();
  for (const talk of [idle, bereft])
    expect((await talk.send("sh echo once >> log")).status).toBe("queued");
  // The host, meanwhile, is not held up.
  expect((await (await Conversation.start(host, "say here")).result()).text).toBe("here");

  await mend();
  expect(await streaming.result()).toMatchObject({
    status: "completed",
    text: streaming.flowed("go"),
  });
  expect(agentText(await streaming.synced())).toBe(streaming.flowed("go"));
  expect((await waiting.finished).stderr).toMatch(/link to box is down[^]*link to box is back/);
  expect(await asking.result()).toMatchObject({ status: "completed", text: "once" });
  expect((await stopping.result()).status).toBe("cancelled");
  // It stopped when it was told, so the five seconds without a link did not count against it.
  expect(JSON.parse((await stopping.run("about")).text).pid).toBe(stoppingPid);
  for (const talk of [idle, bereft]) {
    expect((await talk.result()).status).toBe("completed");
    expect(read(talk.cwd, "log")).toBe("once\n");
  }

  // It was told of a cut, and must not go on believing in it.
  expect((await closed.send("say now")).status).toBe("running");

  expect(await notices(streaming)).toEqual([]);
  await host.json(["rewind", streaming.session, "--turn", "1"]);
  expect(existsSync(join(streaming.cwd, "made.txt"))).toBe(false);
});

test("a turn and a request outlast the death of services, and a restart", async () => {
  const talk = await startOn(
    host,
    box,
    'flow go ;; ask npm test ;; gate tool ;; sh touch calling ;; mcp bosun_act {"operation": "tools.showFile", "input": {"path": "go"}}',
  );
  await talk.heard("w3 ");
  await host.kill("machines", "sessions");
  talk.open("go");
  const request = await talk.request();
  await host.down("--keep-agents");
  await host.up();
  expect(await talk.answer(true)).toEqual(request);
  await talk.heard("once");

  box.wire.cut();
  talk.open("tool");
  await eventually("the agent to call its tool", () => existsSync(join(talk.cwd, "calling")));
  await mend();
  const { status, text } = await talk.result();
  expect(status).toBe("completed");
  expect(text.startsWith(`${talk.flowed("go")}oncedone{`)).toBe(true);
  expect(text).toContain("shown");
  expect(agentText(await talk.synced())).toBe(text);
});

test("a turn that is deleted with no link leaves nothing there, even after a crash", async () => {
  const { id } = await host.upload(
    "attachments.upload",
    { name: "a.bin", size: 1 },
    new Blob(["a"]),
  );
  const talk = await startOn(host, box, "blocks", { attachments: [id] });
  const copy = fileURLToPath(JSON.parse((await talk.result()).text).at(-1).uri);
  const spool = join(dirname(copy), "../../private/keeper/spools", `agent-${talk.session}-1`);
  await talk.close();

  box.wire.cut();
  await host.call("sessions.deleteTurn", { session: talk.session, turn: 1 });
  await host.kill("sessions");
  expect([copy, spool].map(existsSync)).toEqual([true, true]);
  await mend();
  await eventually("both to go", () => ![copy, spool].some(existsSync));
});

test("down ends the agents there, starts no other, and keeps their queues", async () => {
  const talk = await startOn(host, box, "about");
  const pid = await pidOf(talk);
  await talk.send("say working ;; gate never");
  await talk.heard("working");
  await talk.send("say later");
  await host.call("pools.save", { pool: "farm", members: [{ machine: "box", limit: 1 }] });
  const waiter = await Conversation.start(host, "say mine", { machine: "farm", cwd: talk.cwd });

  await host.down();
  expect(isAlive(pid)).toBe(false);
  const stopped = Date.now();
  await host.up();
  expect((await talk.result(2)).status).toBe("interrupted");
  expect(await talk.result(3)).toMatchObject({ status: "completed", text: "later" });
  await talk.close();
  expect((await waiter.result()).text).toBe("mine");
  expect((await waiter.items())[0].at).toBeGreaterThanOrEqual(stopped);
});

test("its times are moved to the host's clock, and removing it interrupts its turns", async () => {
  const began = Date.now();
  const talk = await startOn(host, box, "say working ;; gate never");
  await talk.heard("working");
  for (const { at } of await talk.items()) expect(at).toBeGreaterThan(began - 60_000);
  const { heardAt } = await host.call("sessions.get", { session: talk.session });
  expect(heardAt).toBeGreaterThan(began - 60_000);

  await host.call("machines.remove", { machine: "box" });
  expect(await talk.result()).toMatchObject({
    status: "interrupted",
    error: expect.stringContaining("no machine box"),
  });
  await host.call("sessions.delete", { session: talk.session, forever: true });
  expect(await host.call("sessions.trash", {})).toEqual([]);
});
