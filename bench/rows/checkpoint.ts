import { execFile } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { largePath, largeRepository } from "../large-repository.ts";
import { cpuMilliseconds, percentile } from "../probes.ts";
import { type Row, ownHostOf, ready } from "./row.ts";

/** In 100,000 files: how much longer a prompt takes than in none, and a checkpoint against `git status`. */
export const checkpoint: Row = async (host) => {
  const cwd = largeRepository();
  await ready(host);
  const { call } = ownHostOf(host);

  /** From a turn's prompt to its end, as the host timed it. */
  const durationOf = async ({ session }: { session: string }): Promise<number> => {
    await call("sessions.wait", { session });
    const last = (await call("sessions.items", { session, limit: 1 })).items[0];
    if (last?.kind !== "outcome") throw new Error(`The turn ended with: ${last?.text}`);
    return last.duration;
  };
  /** A checkpoint goes on copying, or looking again, in the background. Returns the CPU that took. */
  const settle = async (milliseconds: number): Promise<number> => {
    const before = cpuMilliseconds();
    for (let cpu = -Infinity; cpuMilliseconds() - cpu > 20; await sleep(milliseconds))
      cpu = cpuMilliseconds();
    return cpuMilliseconds() - before;
  };
  const opening = { agent: "stream", prompt: "hello" };
  const inNone = await durationOf(
    await call("sessions.create", { ...opening, cwd: process.cwd() }),
  );
  const unprepared = await call("sessions.create", { ...opening, cwd });
  const cold = (await durationOf(unprepared)) - inNone;
  await call("sessions.delete", { session: unprepared.session, forever: true });
  while ((await call("checkpoints.list", { session: unprepared.session })).length > 0)
    await sleep(50);

  // As the UI does at the first key of a prompt.
  await call("checkpoints.prepare", { cwd });
  const { session } = await call("sessions.create", { ...opening, cwd });
  const first = (await durationOf({ session })) - inNone;
  const copyCpu = await settle(1500);

  const millisecondsOf = async (work: () => Promise<unknown>): Promise<number> => {
    const began = performance.now();
    await work();
    return performance.now() - began;
  };
  const rounds: Record<"ratio" | "taken" | "behind" | "status" | "next", number>[] = [];
  for (let round = 0; round < 11; round++) {
    for (const path of [largePath(round * 4999), `new${round}.ts`])
      appendFileSync(join(cwd, path), "// Changed\n");
    const taken = await millisecondsOf(() => call("checkpoints.take", { session }));
    const behind = await settle(200);
    const status = await millisecondsOf(() => promisify(execFile)("git", ["status"], { cwd }));
    appendFileSync(join(cwd, largePath(round * 4999)), "// Changed again\n");
    const next = await durationOf(await call("sessions.prompt", { session, prompt: "hello" }));
    rounds.push({ ratio: taken / status, taken, behind, status, next });
  }

  const { id = "" } = (await call("checkpoints.list", { session }))[1] ?? {};
  const { files } = await call("rewind.preview", { session, to: { checkpoint: id } });
  if (files.length !== 21) throw new Error(`The checkpoints saw ${files.length} files change`);

  const median = (name: keyof (typeof rounds)[number]): number =>
    percentile(
      rounds.map((each) => each[name]),
      0.5,
    );
  const names = ["ratio", "taken", "behind", "status", "next"] as const;
  return { ...Object.fromEntries(names.map((name) => [name, median(name)])), cold, first, copyCpu };
};
