import { Duplex } from "node:stream";
import type { Asker } from "#contracts/activity.ts";
import { messageOf } from "#contracts/errors.ts";
import { errand } from "./errand.ts";
import type { Program } from "./keeper/protocol.ts";
import type { Machine } from "./machines.ts";
import { endRun, startProgram } from "./run.ts";

/** Time for the caller to ask how a program ended. */
const rememberedMilliseconds = 60_000;

export interface LastWords {
  /** How it ended, as the rest of a sentence that begins with its name. */
  summary: string;
  /** The end of it. */
  stderr: string;
}

/** A short-lived program on any machine. It ends with the link, or when its stream is destroyed. */
export interface Started {
  /** Its stdin and stdout. */
  stdio: Duplex;
  /** Ends it and all that it started. Never rejects. */
  end(): Promise<LastWords>;
}

interface Start {
  program: Program;
  run: string;
  asker?: Asker;
}

const enders = new Map<string, Started["end"]>();

async function startHere({ program, run, asker }: Start): Promise<Duplex> {
  const { child, ended, end } = startProgram(program, { run, asker });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr = (stderr + text).slice(-600);
  });
  let ending: Promise<LastWords> | undefined;
  const finish = (): Promise<LastWords> =>
    (ending ??= end().then(async () => ({ summary: (await ended).summary, stderr })));
  enders.set(run, finish);

  const stdio = new Duplex({
    read: () => void child.stdout.resume(),
    write: (bytes, _encoding, done) => void child.stdin.write(bytes, () => done()),
  });
  child.stdout.on("data", (bytes) => stdio.push(bytes) || child.stdout.pause());
  void ended.then(() => {
    child.stdout.destroy();
    stdio.push(null);
  });
  return stdio.once("close", () => {
    void finish();
    const forget = (): unknown => enders.get(run) === finish && enders.delete(run);
    setTimeout(forget, rememberedMilliseconds).unref();
  });
}

async function endHere(run: string): Promise<LastWords> {
  const finish = enders.get(run);
  if (finish) return finish();
  await endRun(run);
  return { summary: "was stopped", stderr: "" };
}

const start = errand("programs.start", startHere);
/** Ends whatever is left of a run. */
export const endRunErrand = errand("programs.end", endHere);
export const programErrands = [start, endRunErrand];

export async function startOn(machine: Machine, input: Start): Promise<Started> {
  const stdio = await machine.open(start, input);
  // Its reader learns of a broken link, and `end` says so.
  stdio.on("error", () => {});
  let ending: Promise<LastWords> | undefined;
  const end = (): Promise<LastWords> =>
    (ending ??= machine
      .run(endRunErrand, input.run)
      .catch((error: unknown) => ({ summary: "was cut off", stderr: messageOf(error) }))
      .finally(() => stdio.destroy()));
  return { stdio, end };
}
