import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { crashesOf, createHost, startHost } from "../harness/fixtures.ts";
import { Repository } from "../harness/repository.ts";
import { eventually } from "../harness/waiting.ts";
import { addTask, once, runOnceIt, timelineOf } from "./tasks.ts";

const hour = 3_600_000;
const databaseOf = (host) => join(host.scratch.data, "private", "scheduler.db");

test("a scheduler that is killed at every step of a run neither doubles nor loses it", async () => {
  const marks = mkdtempSync(join(tmpdir(), "marks-"));
  onTestFinished(() => rmSync(marks, { recursive: true }));
  const saboteur = JSON.stringify(join(import.meta.dirname, "saboteur.cjs"));
  // Saving the task is no step of its run.
  writeFileSync(join(marks, "after files.state"), "");
  const host = await startHost({
    env: { NODE_OPTIONS: `--require ${saboteur}`, SABOTAGE_MARKS: marks },
  });
  const project = Repository.create(host.scratch, { "a.txt": "one\n" });
  const prompt = "sh echo started >> starts.txt ;; gate .gate ;; say finished";
  const task = await addTask(host, prompt, { cwd: project.path, trigger: once(Date.now()) });

  const { id, cwd } = await host.follow("runs.ofTask", task).find(({ session }) => session);
  await host.down("--keep-agents");
  await host.up();
  writeFileSync(join(cwd, ".gate"), "");
  const ended = await runOnceIt(host, id);

  expect(ended).toMatchObject({ status: "completed", changes: { files: 2 } });
  expect(readFileSync(join(cwd, "starts.txt"), "utf8")).toBe("started\n");
  expect(await host.call("runs.list", {})).toHaveLength(1);
  expect(await host.call("sessions.list", {})).toMatchObject([{ turns: 1 }]);
  expect(project.git("worktree", "list").split("\n")).toHaveLength(2);
  expect(ended.events.map(({ kind }) => kind).join()).toBe(
    "trigger,preflight,start,result,changes",
  );
  const steps = [
    "git.status",
    "worktrees.create",
    "sessions.create",
    "sessions.wait",
    "sessions.close",
    "git.diff",
  ];
  expect(readdirSync(marks)).toEqual(expect.arrayContaining(steps.map((step) => `after ${step}`)));
  expect(crashesOf(host)).toEqual([]);
});

test("after downtime the missed-run rule applies, and a lost turn is not started again", async () => {
  const host = await startHost();
  const then = new Date(Date.now() - 2 * hour);
  const trigger = { kind: "daily", time: then.toISOString().slice(11, 16), zone: "UTC" };
  const latest = await addTask(host, "say hi", { trigger });
  const skip = await addTask(host, "say hi", { trigger, missed: "skip" });
  const agents = ["fault", "unused"];
  const cut = await addTask(host, "say begun ;; gate never", { agents, trigger });
  const { id } = await host.call("tasks.run", { task: cut });
  const { session } = await runOnceIt(host, id, (run) => run.session);
  await host.follow("sessions.timeline", session).find(({ text }) => text === "begun");

  await host.down();
  const database = new Sqlite(databaseOf(host));
  for (const table of ["tasks", "task_rows"])
    database.exec(`
      UPDATE ${table} SET data = json_set(data, '$.dueAt', (data ->> 'dueAt') - ${72 * hour})
      WHERE data ->> 'dueAt'`);
  database.close();
  await host.up();

  const late = await host
    .follow("runs.ofTask", latest)
    .find(({ status }) => status === "completed");
  expect(late.dueAt).toBe(then.setUTCSeconds(0, 0));
  expect(timelineOf(late)).toContain("starts late");
  const missed = (count) => ({
    status: "missed",
    attention: true,
    error: expect.stringContaining(`${count} runs were missed`),
  });
  expect(await host.call("runs.list", { task: latest })).toMatchObject([
    { id: late.id },
    missed(2),
  ]);
  expect(await host.call("runs.list", { task: skip })).toMatchObject([missed(3)]);
  expect((await host.call("tasks.get", { task: skip })).dueAt).toBe(late.dueAt + 24 * hour);
  expect(await runOnceIt(host, id)).toMatchObject({ status: "unknown", attention: true, session });
  // The lost turn was still open on record, which is no reason to skip the late run.
  const after = await host.follow("runs.ofTask", cut).find(({ dueAt }) => dueAt === late.dueAt);
  expect(after.status).not.toBe("skipped");
});

test("a second scheduler on one database is refused, and doubles nothing even without the lock", async () => {
  const [first, second] = [await startHost(), createHost()];
  mkdirSync(join(second.scratch.data, "private"), { recursive: true, mode: 0o700 });
  symlinkSync(databaseOf(first), databaseOf(second));
  expect((await second.cli(["up", "--port", "0"])).stderr).toContain("Another scheduler is using");

  rmSync(`${databaseOf(first)}.lock`);
  await second.up();
  await second.addFaultAgent();
  const cwd = first.folder();
  const due = Date.now() + 1500;
  // Each hears of the due time through the tasks that it is given, and then sees them all.
  const tasks = await Promise.all(
    [first, second, first, second].map((host, index) =>
      addTask(host, `sh echo ${index} >> starts.txt`, { cwd, trigger: once(due) }),
    ),
  );
  const runs = await eventually("every run to end", async () => {
    const all = await first.call("runs.list", {});
    return all.length >= tasks.length && all.every(({ endedAt }) => endedAt) && all;
  });
  expect(runs.map(({ task }) => task).sort()).toEqual(tasks.sort());
  expect(readFileSync(join(cwd, "starts.txt"), "utf8").split(/\s/).sort().join("")).toBe("0123");
  expect([first, second].flatMap(crashesOf).filter((line) => !line.includes("Another"))).toEqual(
    [],
  );
});
