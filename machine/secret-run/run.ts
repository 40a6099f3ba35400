import { isDeepStrictEqual } from "node:util";
import { BosunError } from "#contracts/errors.ts";
import { type RunAction, type UseResult, useLimits } from "#contracts/vault-use.ts";
import { guardFiles } from "../guard-files.ts";
import { startInScope } from "../open-ended.ts";
import { signal as sendSignal } from "../processes/table.ts";
import { Redactor } from "../redaction/redactor.ts";
import { planRun } from "./plan-run.ts";

const changedBefore =
  "The program, its folder or a file that it names has changed since it was asked for. Nothing was run. Ask again.";
const changedDuring =
  "The program or its script changed while it ran, so it was ended and its output dropped. Code that nobody reviewed may have had the secrets.";

/** An approved run, less its secrets. */
export interface Order {
  /** Marks its processes. */
  id: string;
  session?: string;
  action: RunAction;
  /** Those that get the secrets, in order. */
  variables: string[];
}

/** Asks for the secrets only after the last check. With none, the run is cancelled. */
export function carryOut(
  order: Order,
  release: () => Promise<string[] | undefined>,
  signal: AbortSignal,
): Promise<UseResult> {
  return whileUnchanged(order.action, async (changed) => {
    const values = await release();
    return values ? run(order, values, signal, changed) : { status: "cancelled" };
  });
}

export function failureOf(error: unknown): UseResult {
  // Any other message could quote a value, as that for a NUL in a variable does.
  const { code = "unknown" } = error as NodeJS.ErrnoException;
  const known = error instanceof BosunError;
  return { status: "failed", error: known ? error.message : `It could not be started (${code}).` };
}

/**
 * Refuses unless everything is still as the owner saw it, and stops the work if its code changes
 * later: an interpreter opens its script after it has started, and a shell reads on as it goes.
 */
async function whileUnchanged(
  action: RunAction,
  work: (changed: AbortSignal) => Promise<UseResult>,
): Promise<UseResult> {
  const guard = await guardFiles(action.files.filter(({ code }) => code).map(({ path }) => path));
  try {
    const now = await planRun(action).catch(() => undefined);
    if (!isDeepStrictEqual(now, action) || (await guard.hasChanged()))
      throw new BosunError("conflict", changedBefore);
    const result = await work(guard.changed);
    return (await guard.hasChanged()) ? { status: "failed", error: changedDuring } : result;
  } finally {
    guard.close();
  }
}

async function run(
  { id, session, variables, action: { program, args, cwd, timeout, environment } }: Order,
  values: string[],
  signal: AbortSignal,
  changed: AbortSignal,
): Promise<UseResult> {
  const bound = variables.map((name, index) => [name, values[index]]);
  const { child, ended, end } = await startInScope({
    command: program,
    args,
    scope: cwd,
    env: { ...environment, ...Object.fromEntries(bound) },
    asker: { by: "agent", session },
    run: id,
  });
  const [stdout, stderr] = [
    new Redactor(values, useLimits.output),
    new Redactor(values, useLimits.output),
  ];
  child.stdout.on("data", (chunk: Buffer) => stdout.add(chunk));
  child.stderr.on("data", (chunk: Buffer) => stderr.add(chunk));
  child.stdin.end();

  let late = false;
  const deadline = setTimeout(() => {
    late = true;
    void end("time");
  }, timeout * 1000);
  const stop = (): void => void end("stopped");
  if (signal.aborted) stop();
  signal.addEventListener("abort", stop);
  // With no time to tidy up, in which a shell would read on.
  const kill = (): void => {
    if (child.pid && process.platform !== "win32") sendSignal(-child.pid, "SIGKILL");
    stop();
  };
  if (changed.aborted) kill();
  changed.addEventListener("abort", kill);
  const { code, summary } = await ended;
  changed.removeEventListener("abort", kill);
  clearTimeout(deadline);
  signal.removeEventListener("abort", stop);
  const unfinished = !child.stdout.readableEnded || !child.stderr.readableEnded;
  // What it left running holds the secrets too.
  await end();

  const cutOff = late || signal.aborted || code === null || unfinished;
  const how = late ? `did not finish within ${timeout} seconds` : summary;
  return {
    status: code === 0 && !late ? "completed" : "failed",
    ...(late || code === null ? { error: `The program ${how}.` } : { exitCode: code }),
    stdout: stdout.finish({ cutOff }),
    stderr: stderr.finish({ cutOff }),
    truncated: stdout.truncated || stderr.truncated || undefined,
  };
}
