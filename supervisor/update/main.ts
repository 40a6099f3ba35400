import { spawn } from "node:child_process";
import { once } from "node:events";
import { BosunError, messageOf } from "#contracts/errors.ts";
import { childMarker } from "#machine/keeper/protocol.ts";
import { thriftyMalloc } from "#machine/malloc.ts";
import type { UpdateOrder, UpdaterReport } from "#machine/updates/begin.ts";
import { findHome } from "#runtime/home.ts";
import { Update } from "./update.ts";

/** Ending a service or a terminal ends what bears its mark or descends from it. This sheds both. */
async function handOver(): Promise<void> {
  const env = { ...process.env };
  for (const name of ["BOSUN_PROCESS", "BOSUN_RUN", "BOSUN_HOST", childMarker]) delete env[name];
  // Else the next version would take it for the user's own, once it tunes otherwise.
  if (env.GLIBC_TUNABLES === thriftyMalloc) delete env.GLIBC_TUNABLES;
  const updater = spawn(process.execPath, process.argv.slice(1), {
    env,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    detached: true,
    windowsHide: true,
  });
  updater.once("close", () => process.exit(1));
  const [report] = await once(updater, "message");
  process.stdout.write(JSON.stringify(report), () => process.exit(0));
}

async function work(): Promise<void> {
  const report = (message: UpdaterReport): Promise<unknown> =>
    new Promise((resolve) => process.send?.(message, resolve));
  try {
    const update = await Update.admit(findHome(), JSON.parse(process.argv[2] ?? "") as UpdateOrder);
    await report({});
    await update.run();
  } catch (error) {
    const known = error instanceof BosunError;
    await report({
      refused: known ? error.toJSON() : { code: "internal", message: messageOf(error) },
    });
  }
  process.exit(0);
}

void (process.send ? work() : handOver());
