import type { Command } from "commander";
import type { Calls } from "#client/calls.ts";
import type { RunResult } from "#contracts/workflows.ts";
import { print, sayQuietly, wantsJson } from "../output.ts";
import { describeRun, plainRun } from "./text.ts";

/** Blocks until a run ends or is paused, and prints it. The exit status is 0 only if it completed. */
export async function followRun(
  command: Command,
  host: Calls,
  first: RunResult,
  detach = false,
): Promise<void> {
  const { run } = first;
  if (detach) return print(command, plainRun(first), () => run);
  let stop = (): void => {};
  if (!wantsJson(command)) {
    sayQuietly(`Run ${run}. It goes on without this command, until \`bosun workflows cancel\`.`);
    stop = (await import("./progress.ts")).showProgress(run);
  }
  let result = first;
  try {
    while (result.status === "running" || result.status === "waiting")
      result = await host.call("workflows.wait", { run });
  } finally {
    stop();
  }
  print(command, plainRun(result), () => describeRun(result));
  if (result.status !== "completed") process.exitCode = 1;
}
