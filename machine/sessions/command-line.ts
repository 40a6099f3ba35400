import { type CommandOutput, composerLimits } from "#contracts/composer.ts";
import { errand } from "../errand.ts";
import { realFolder } from "../files.ts";
import type { Environment } from "../find.ts";
import { startInScope } from "../open-ended.ts";
import { asPlainText } from "../plain-text.ts";
import type { Cut } from "../run.ts";
import { shellRunning } from "../shell.ts";

/** A command that prints without end is stopped, so that it cannot crowd out streaming turns. */
const mostCharactersRead = 20_000_000;
const half = composerLimits.output / 2;

interface CommandSetting {
  cwd: string;
  environment: Environment;
  seconds: number;
  run: string;
  signal: AbortSignal;
}

type Order = Pick<CommandSetting, "seconds" | "run"> & { line: string; folder: string };

const running = new Map<string, AbortController>();

/** Runs the user's command line, and keeps the start and the end of what it prints. */
export const runCommandLine = errand<Order, CommandOutput>(
  "sessions.runCommandLine",
  async ({ line, folder, ...setting }, { shell, workspace }) => {
    const controller = new AbortController();
    running.set(setting.run, controller);
    try {
      const cwd = await realFolder(folder);
      const variables = await workspace.variablesOf(cwd);
      const environment = { ...(await shell.surroundings()).environment, ...variables };
      return await outputOf(line, { ...setting, cwd, environment, signal: controller.signal });
    } finally {
      running.delete(setting.run);
    }
  },
  { deadline: (composerLimits.seconds + 60) * 1000 },
);

export const cancelCommandLine = errand<string, null>("sessions.cancelCommandLine", async (run) => {
  running.get(run)?.abort();
  return null;
});

async function outputOf(
  line: string,
  { cwd, environment, seconds, run, signal }: CommandSetting,
): Promise<CommandOutput> {
  const command = { ...shellRunning(line, cwd, environment), scope: cwd, run };
  const { child, ended, end } = await startInScope({ ...command, asker: { by: "user" } });
  const kept = { head: "", tail: "", read: 0 };
  let stopped: { reason: string; done: Promise<void> } | undefined;
  const stop = (cut: Cut, reason: string): void => {
    stopped ??= { reason, done: end(cut) };
  };

  child.stdin.end();
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      const room = half - kept.head.length;
      kept.head += text.slice(0, room);
      kept.tail = (kept.tail + text.slice(room)).slice(-half);
      kept.read += text.length;
      if (kept.read <= mostCharactersRead) return;
      stream.destroy();
      stop("output", "was stopped for printing too much");
    });
  }
  const cancel = (): void => stop("stopped", "was cancelled");
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  const deadline = setTimeout(
    () => stop("time", `was stopped after ${seconds} seconds`),
    seconds * 1000,
  );
  const ending = await ended;
  clearTimeout(deadline);
  child.stdout.destroy();
  child.stderr.destroy();
  await stopped?.done;

  const missing = kept.read - kept.head.length - kept.tail.length;
  const gap = missing > 0 ? `\n[${missing} characters left out]\n` : "";
  return {
    output: asPlainText(kept.head + gap + kept.tail),
    cut: missing > 0,
    ...(stopped ? { code: null, summary: stopped.reason } : ending),
  };
}
