import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { Conversation } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { addMachine } from "../harness/machine.ts";

const host = sharedHost();
const homes = { host: host.scratch.home };

beforeAll(async () => {
  homes.two = (await addMachine(host, "two")).home;
  for (const home of Object.values(homes)) mkdirSync(join(home, "app"));
  mkdirSync(join(homes.two, "only"));
  await host.call("machines.add", {
    machine: "dead",
    route: { kind: "prefix", command: ["false"] },
  });
});

const send = (machine, prompt, cwd = "~/app") => Conversation.start(host, prompt, { machine, cwd });
const rowOf = ({ session }) => host.call("sessions.get", { session });
const release = async (talk, gate) =>
  writeFileSync(join(homes[(await rowOf(talk)).machine ?? "host"], "app", gate), "");

test("sessions take free machines, and the rest wait their turn across a restart", async () => {
  await host.json(["pools", "set", "farm", "dead=5", ".=1", "two=1"]);
  const talks = [];
  for (const name of "abcde") talks.push(await send("farm", `say ${name} ;; gate ${name}`));
  const [a, b, c, d, e] = talks;
  await Promise.all([a.heard("a"), b.heard("b")]);
  expect([(await rowOf(a)).machine, (await rowOf(b)).machine].toSorted()).toEqual([
    "two",
    undefined,
  ]);
  expect(await rowOf(c)).toMatchObject({
    status: "queued",
    waitsFor: "pool",
    pool: "farm",
    live: false,
  });
  expect((await host.cli(["show", c.session])).stdout).toContain(
    "Queued until a machine of the pool farm",
  );
  await expect(host.call("pools.remove", { pool: "farm" })).rejects.toThrow("wait for farm");
  expect(await host.call("processes.list", { session: c.session })).toMatchObject({
    processes: [],
  });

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
  const members = [{ limit: 3 }, { machine: "two", limit: 1 }];
  await host.call("pools.save", { pool: "pair", members });
  const flags = ["--agent", "fault", "--machine", "pair", "--cwd", "~/only"];
  const { text } = await host.json(["run", ...flags, "sh pwd"]);
  expect(text.trim()).toBe(join(homes.two, "only"));

  const lost = await send("pair", "sh pwd", "~/new");
  expect(await lost.result()).toMatchObject({
    status: "failed",
    worked: false,
    error: expect.stringMatching(/The host: .*does not exist[^]*two: .*does not exist/),
  });
  mkdirSync(join(host.scratch.home, "new"));
  expect((await lost.run("sh pwd")).text.trim()).toBe(join(host.scratch.home, "new"));
});

test("a pool that makes no sense is refused", async () => {
  const save = (pool, ...names) =>
    host.call("pools.save", { pool, members: names.map((machine) => ({ machine, limit: 1 })) });
  await expect(save("two", "dead")).rejects.toThrow("A machine is named two");
  await expect(save("crew", "three")).rejects.toThrow("no machine three");
  await expect(save("crew", "two", "two")).rejects.toThrow("named twice");
  expect((await host.cli(["pools", "set", "crew", "two=0"])).stderr).toContain("whole number");
});
