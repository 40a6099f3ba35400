import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { agentText } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { addMachine } from "../harness/machine.ts";
import { isAlive } from "../harness/processes.ts";
import { addSshMachine } from "../harness/sshd.ts";
import { eventually } from "../harness/waiting.ts";
import { read, startOn } from "./far.ts";

const host = sharedHost();
let box;
beforeAll(async () => void (box = await addSshMachine(host)));

const pidOf = async (talk) => JSON.parse((await talk.result()).text).pid;
const notices = async (talk) => (await talk.items()).filter(({ kind }) => kind === "notice");

test("turns, permissions, cancels and prompts all outlast a link that is down", async () => {
  const [streaming, asking, stopping, idle, bereft] = await Promise.all(
    ["flow go ;; write made.txt new", "ask npm test", "about", "about", "about"].map((prompt) =>
      startOn(host, box, prompt),
    ),
  );
  const [stoppingPid, , bereftPid] = await Promise.all([stopping, idle, bereft].map(pidOf));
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
  for (const talk of [idle, bereft])
    expect((await talk.send("sh echo once >> log")).status).toBe("queued");
  // The host, meanwhile, is not held up.
  expect(await host.json(["run", "--agent", "fault", "say here"])).toMatchObject({ text: "here" });

  box.wire.mend();
  await host.call("links.connect", { machine: "box" });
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

  await streaming.result();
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
  await host.kill("machines");
  await host.kill("sessions");
  talk.open("go");
  const request = await talk.request();
  await host.down("--keep-agents");
  await host.up();
  expect(await talk.answer(true)).toEqual(request);
  await talk.heard("once");

  box.wire.cut();
  talk.open("tool");
  await eventually("the agent to call its tool", () => existsSync(join(talk.cwd, "calling")));
  box.wire.mend();
  const { status, text } = await talk.result();
  expect(status).toBe("completed");
  expect(text.startsWith(`${talk.flowed("go")}oncedone{`)).toBe(true);
  expect(text).toContain("shown");
  expect(agentText(await talk.synced())).toBe(text);
});

test("a machine whose clock is wrong gets the host's times, and keeps its idle agent", async () => {
  const clock = join(host.scratch.root, "slow-clock.cjs");
  writeFileSync(clock, "const { now } = Date; Date.now = () => now() - 7_200_000;");
  const slow = await addMachine(host, "slow", { env: { NODE_OPTIONS: `--require ${clock}` } });
  const began = Date.now();
  const talk = await startOn(host, slow, "say hello");
  await talk.result();
  for (const { at } of await talk.items()) expect(at).toBeGreaterThan(began - 60_000);
  const { heardAt } = await host.call("sessions.get", { session: talk.session });
  expect(heardAt).toBeGreaterThan(began - 60_000);

  await talk.send("say working ;; gate never");
  await talk.heard("working");
  await host.call("machines.remove", { machine: "slow" });
  expect(await talk.result()).toMatchObject({
    status: "interrupted",
    error: expect.stringContaining("no machine slow"),
  });
  await host.call("sessions.delete", { session: talk.session, forever: true });
  expect(await host.call("sessions.trash", {})).toEqual([]);
});

test("down ends the agents there, and keeps their queues for the next start", async () => {
  const talk = await startOn(host, box, "about");
  const pid = await pidOf(talk);
  await talk.send("say working ;; gate never");
  await talk.heard("working");
  await talk.send("say later");
  await host.down();
  expect(isAlive(pid)).toBe(false);
  await host.up();
  expect((await talk.result(2)).status).toBe("interrupted");
  expect(await talk.result(3)).toMatchObject({ status: "completed", text: "later" });
});
