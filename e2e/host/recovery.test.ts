import { spawn } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { services } from "#contracts/callers.ts";
import type { HostState } from "#supervisor/state.ts";
import { Conversation } from "../harness/conversation.ts";
import { sharedHost, startHost } from "../harness/fixtures.ts";
import type { Host } from "../harness/host.ts";
import { isAlive, processesOf } from "../harness/processes.ts";
import { eventually } from "../harness/waiting.ts";
import { squat } from "./squatter.ts";
import { portOf, statesOf, statusOf, untilStatus } from "./status.ts";

const host = sharedHost();
const replaced = ["bus", ...services];
const privateFile = (name: string) => join(host.scratch.data, "private", name);

async function startAgent(prompt = "about", on = host): Promise<number> {
  const { text } = await (await Conversation.start(on, prompt)).result();
  return prompt === "about" ? JSON.parse(text).pid : Number(text);
}

async function expectDownToEndAll(on: Host, ...killedFirst: string[]): Promise<void> {
  const orphan = await startAgent("orphan", on);
  await on.kill(...killedFirst);
  await on.down();
  expect(isAlive(orphan)).toBe(false);
  expect(processesOf(on.scratch.root)).toEqual([]);
}

// A test may leave it stopped.
beforeEach(async () => void (await host.up()));

test("a process that cannot start is tried again ever more slowly, and status says why", async () => {
  const [supervisor = 0] = await host.pids("supervisor");
  process.kill(supervisor, "SIGSTOP");
  await host.kill("gateway");
  const squatter = await squat(portOf(host));
  process.kill(supervisor, "SIGCONT");

  const delays = await eventually("three restarts", () => {
    const lines = host.logs()["supervisor.log"]?.trim().split("\n") ?? [];
    const found = lines.flatMap((line) => JSON.parse(line).delay ?? []);
    return found.length >= 3 && found;
  });
  expect(delays.slice(0, 3)).toEqual([0, 100, 200]);
  const { state, url, processes } = await statusOf(host);
  expect([state, url]).toEqual(["recovering", null]);
  expect(processes.find(({ name }) => name === "gateway")?.problem).toContain(
    String(squatter.port),
  );

  squatter.leave();
  expect(await host.json(["up"])).toMatchObject({ state: "running", url: host.url });
});

test("whatever is killed is restarted, at the same address", async () => {
  let { processes } = await statusOf(host);
  for (const name of ["keeper", ...replaced]) {
    const before = processes.find((each) => each.name === name);
    await host.kill(name);
    const status = await untilStatus(host, ({ state }) => state === "running");
    ({ processes } = status);
    expect(status.url).toBe(host.url);
    const after = processes.find((each) => each.name === name);
    expect(after?.restarts).toBe((before?.restarts ?? 0) + 1);
    expect(after?.pid).not.toBe(before?.pid);
  }
  const conversation = await Conversation.start(host, "say hello");
  expect(await conversation.result()).toMatchObject({ status: "completed" });
});

test("after the supervisor is killed all runs on, and up replaces all but the keeper", async () => {
  const agent = await startAgent();
  const [keeper, ...old] = await host.pids("keeper", ...replaced);
  const keys = () => readFileSync(privateFile("bus.conf"), "utf8").match(/U[A-Z2-7]{55}/g);
  const oldKeys = keys();

  await host.kill("supervisor");
  const orphaned = await statusOf(host);
  expect(orphaned).toMatchObject({ state: "unsupervised", url: host.url });
  expect(statesOf(orphaned)).toMatchObject({ supervisor: "stopped", sessions: "running" });
  expect(await host.json(["sessions"])).toContainEqual(expect.objectContaining({ live: true }));

  expect(await host.json(["up"])).toMatchObject({ state: "running", url: host.url });
  expect(old.filter(isAlive)).toEqual([]);
  expect(await host.pids("keeper")).toEqual([keeper]);
  expect(isAlive(agent)).toBe(true);
  expect(new Set([keys(), oldKeys].flat()).size).toBe(2 * services.length);

  await host.kill("keeper");
  await untilStatus(host, ({ state }) => state === "running");
  expect(await host.pids("keeper")).not.toEqual([keeper]);
});

test("old processes are found even when the record of them is lost", async () => {
  const [keeper, ...old] = await host.pids("keeper", ...replaced);
  await host.kill("supervisor");
  rmSync(privateFile("host.json"));
  await host.up();
  expect(old.filter(isAlive)).toEqual([]);
  expect(await host.pids("keeper")).toEqual([keeper]);
});

test("down ends agents without supervisor and keeper, and a pid on record that is now another program's is neither believed nor signalled", async () => {
  const file = privateFile("host.json");
  const state = JSON.parse(readFileSync(file, "utf8")) as HostState;
  await expectDownToEndAll(host, "supervisor", "keeper");

  const bystander = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"]);
  onTestFinished(() => void bystander.kill());
  for (const { identity } of Object.values(state.processes))
    Object.assign(identity ?? {}, { pid: bystander.pid });

  for (const command of ["down", "up"]) {
    writeFileSync(file, JSON.stringify(state));
    expect(await statusOf(host)).toMatchObject({ state: "stopped", url: null });
    await host.json([command]);
    expect(isAlive(bystander.pid ?? 0)).toBe(true);
  }
});

test("nothing is sent to a program that takes the port while the host is away, and down ends agents and what they started", async () => {
  // The harness itself would try that port, once it has followed a feed.
  const alone = await startHost();
  const waiting = alone.spawn(["run", "--agent", "fault", "flow done"]);
  await waiting.printed(/w1 /);
  await alone.kill("supervisor", "gateway");
  const squatter = await squat(portOf(alone));

  const refused = await alone.cli(["sessions"]);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("bosun up") });
  alone.url = "";
  await alone.up();
  writeFileSync(join(alone.scratch.project, "done"), "");
  expect(await waiting.finished).toMatchObject({ status: 0 });
  expect(squatter.visitors).toEqual([]);

  await expectDownToEndAll(alone);
});

test("down ends agents and what they started without the supervisor", async () => {
  await expectDownToEndAll(host, "supervisor");
});

test("down --keep-agents leaves the keeper and its agents, and a plain down then ends them", async () => {
  const agent = await startAgent();
  const [keeper] = await host.pids("keeper");
  await host.down("--keep-agents");
  expect(processesOf(host.scratch.root).toSorted()).toEqual([keeper, agent].toSorted());
  expect(statesOf(await statusOf(host))).toMatchObject({ keeper: "running", bus: "stopped" });
  await host.down();
  expect(processesOf(host.scratch.root)).toEqual([]);
});
