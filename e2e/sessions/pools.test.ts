import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { Conversation } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { addMachine } from "../harness/machine.ts";

const host = sharedHost();
const homes = {};

beforeAll(async () => {
  for (const name of ["one", "two"]) {
    homes[name] = (await addMachine(host, name)).home;
    mkdirSync(join(homes[name], "app"));
  }
  await host.call("machines.add", {
    machine: "dead",
    route: { kind: "prefix", command: ["false"] },
  });
});

const send = (machine, prompt, cwd = "~/app") => Conversation.start(host, prompt, { machine, cwd });
const rowOf = ({ session }) => host.call("sessions.get", { session });
const release = async (talk, gate) =>
  writeFileSync(join(homes[(await rowOf(talk)).machine], "app", gate), "");

test("sessions take free machines, and the rest wait their turn across a restart", async () => {
  await host.json(["pools", "set", "farm", "dead=5", "one=1", "two=1"]);
  const talks = [];
  for (const name of "abcde") talks.push(await send("farm", `say ${name} ;; gate ${name}`));
  const [a, b, c, d, e] = talks;
  await Promise.all([a.heard("a"), b.heard("b")]);
  expect([(await rowOf(a)).machine, (await rowOf(b)).machine].toSorted()).toEqual(["one", "two"]);
  expect(await rowOf(c)).toMatchObject({
    status: "queued",
    waitsFor: "pool",
    pool: "farm",
    live: false,
  });
  expect((await host.cli(["show", c.session])).stdout).toContain(
    "Queued until a machine of the pool farm",
  );
  expect((await host.cli(["pools", "remove", "farm"])).stderr).toContain("wait for farm");

  await d.cancel(1);
  expect((await d.result()).status).toBe("cancelled");
  await host.kill("sessions");
  expect(await host.json(["pools"])).toMatchObject([
    {
      pool: "farm",
      members: [{ agents: 0 }, { agents: 1 }, { agents: 1 }],
      waiting: [c.session, e.session],
    },
  ]);

  // Its agent is idle once the turn ends, and makes way.
  await release(a, "a");
  await c.heard("c");
  const { machine, live } = await rowOf(a);
  expect([live, (await rowOf(c)).machine]).toEqual([false, machine]);

  // It goes back to its own files, behind the session that was there first.
  await a.send("say again");
  await release(c, "c");
  await e.heard("e");
  await release(b, "b");
  await b.result();
  expect(await rowOf(a)).toMatchObject({ status: "queued", waitsFor: "pool" });
  await release(e, "e");
  expect(await a.result()).toMatchObject({ status: "completed", text: "again" });
  expect((await rowOf(a)).machine).toBe(machine);

  await host.json(["pools", "remove", "farm"]);
  expect((await c.run("say free")).text).toBe("free");
  await Promise.all(talks.map((talk) => talk.close()));
});

test("a machine that lacks the folder is passed over, and if all do the turn says why", async () => {
  await host.json(["pools", "set", "pair", ".=3", "two=1"]);
  const { text } = await host.json([
    "run",
    "--agent",
    "fault",
    "--machine",
    "pair",
    "--cwd",
    "~/app",
    "sh pwd",
  ]);
  expect(text.trim()).toBe(join(homes.two, "app"));

  const lost = await send("pair", "sh pwd", "~/new");
  expect(await lost.result()).toMatchObject({
    status: "failed",
    worked: false,
    error: expect.stringMatching(/The host: .*does not exist[^]*two: .*does not exist/),
  });
  mkdirSync(join(host.scratch.home, "new"));
  expect((await lost.run("sh pwd")).text.trim()).toBe(join(host.scratch.home, "new"));
});

test.each([
  [["one", "two=1"], "A machine is named one"],
  [["crew", "three=1"], "no machine three"],
  [["crew", "one=1", "one=2"], "named twice"],
  [["crew", "one=0"], "whole number"],
])("pools set %j is refused", async (words, reason) => {
  expect((await host.cli(["pools", "set", ...words])).stderr).toContain(reason);
});
