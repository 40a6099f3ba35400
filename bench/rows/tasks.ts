import { setTimeout as sleep } from "node:timers/promises";
import type { Input } from "#contracts/index.ts";
import { ownCpuMilliseconds, timed } from "../probes.ts";
import { type Row, ownHostOf, ready } from "./row.ts";
import { signIn } from "./ui.ts";

type Trigger = Input<"tasks.add">["trigger"];

const count = 10_000;
const zones = ["UTC", "America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu"];

const openManager = `new Promise((resolve) => {
  const began = performance.now();
  document.querySelector('a[href="/tasks"]').click();
  const look = () =>
    document.querySelector("[data-task]") ? resolve(performance.now() - began) : requestAnimationFrame(look);
  look();
})`;

function once(at: number): Trigger {
  return { kind: "once", at: new Date(at).toISOString(), zone: "UTC" };
}

/** Twenty calls at a time. */
async function forEach(work: (index: number) => Promise<unknown>): Promise<void> {
  const lanes = Array.from({ length: 20 }, async (_, lane) => {
    for (let index = lane; index < count; index += 20) await work(index);
  });
  await Promise.all(lanes);
}

/** 10,000 tasks that wait, ten more that come due a second apart, and then all 10,000 due at once. */
export const tasks: Row = async (adapter) => {
  await ready(adapter);
  const host = ownHostOf(adapter);
  const { agent, cwd } = await host.call("sessions.get", { session: await adapter.newSession() });
  const terms = { prompt: "hello", agents: [agent], cwd };
  const ids: string[] = [];
  const farMonth = ((new Date().getMonth() + 6) % 12) + 1;
  const adding = await timed(() =>
    forEach(async (index) => {
      const cron = `${index % 60} ${index % 24} ${(index % 28) + 1} ${farMonth} *`;
      const trigger = { kind: "cron", cron, zone: zones[index % zones.length] ?? "UTC" } as const;
      ids[index] = (await host.call("tasks.add", { ...terms, name: `Task ${index}`, trigger })).id;
    }),
  );

  const [scheduler = 0] = await host.pids("scheduler");
  // V8 collects the garbage of those calls once, up to 100 s later.
  await sleep(110_000);
  const before = ownCpuMilliseconds(scheduler);
  const { wall } = await timed(() => sleep(60_000));
  const idle = (100 * (ownCpuMilliseconds(scheduler) - before)) / wall;

  const first = Date.now() + 2000;
  const fired = Array.from({ length: 10 }, async (_, index) => {
    const due = first + index * 1000;
    const { id } = await host.call("tasks.add", { ...terms, name: "Due", trigger: once(due) });
    const run = await host.follow("runs.ofTask", id).find(({ endedAt }) => endedAt);
    if (run.status !== "completed") throw new Error(run.error);
    const { createdAt } = await host.call("sessions.get", { session: run.session ?? "" });
    return { run: (run.startedAt ?? Infinity) - due, session: createdAt - due };
  });
  const delays = await Promise.all(fired);

  const page = await signIn(adapter);
  const manager = Number(await page.evaluate(openManager));
  await page.close();

  // They queue behind the one that may run.
  await host.call("runs.settings", { mostAtOnce: 1 });
  const together = Date.now() + 1.5 * adding.wall + 5000;
  await forEach((index) =>
    host.call("tasks.update", {
      ...terms,
      task: ids[index] ?? "",
      name: `Task ${index}`,
      trigger: once(Math.round(together)),
    }),
  );
  if (Date.now() > together) throw new Error("The tasks were not ready in time");
  await sleep(together - Date.now());
  const last = await host.follow("runs.ofTask", ids.at(-1)).find();

  return {
    run: Math.max(...delays.map(({ run }) => run)),
    session: Math.max(...delays.map(({ session }) => session)),
    idle,
    manager,
    allAtOnce: last.createdAt - together,
    add: adding.wall / count,
  };
};
