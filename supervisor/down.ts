import { existsSync, realpathSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { BosunError } from "#contracts/errors.ts";
import type { Home } from "#runtime/home.ts";
import { type Identity, isAlive, isSurelyAlive } from "./identity.ts";
import { takeLock } from "./lock.ts";
import { stopSignals } from "./signals.ts";
import { readState } from "./state.ts";
import { stopHost } from "./stop.ts";

/** Enough for a supervisor to end agents that ignore being asked. */
const patienceMilliseconds = 30_000;

/** Asks the supervisor to stop the host, and does whatever it did not, as when it is dead. */
export async function down(home: Home, keepAgents: boolean): Promise<void> {
  if (!existsSync(home.private)) return;
  const began = performance.now();
  for (;;) {
    const supervisor = readState(home)?.processes.supervisor?.identity;
    if (supervisor && (await isSurelyAlive(supervisor)))
      await endSupervisor(supervisor, keepAgents);

    const last = readState(home);
    if (last?.phase === "stopped" && (keepAgents || !last.processes.keeper)) return;
    const lock = takeLock(home);
    if (lock) {
      const blank = { root: realpathSync(home.root), phase: "stopping", processes: {} } as const;
      return stopHost(home, readState(home) ?? blank, keepAgents).finally(() => lock.release());
    }
    // The holder is another `down`, or a supervisor that is about to put itself on record.
    if (performance.now() - began > patienceMilliseconds) {
      throw new BosunError(
        "conflict",
        `A process that Bosun has no record of holds the lock on ${home.root}.`,
        "Look for `supervisor.js` in your list of processes, end it, and try again.",
      );
    }
  }
}

async function endSupervisor(supervisor: Identity, keepAgents: boolean): Promise<void> {
  const send = (signal: NodeJS.Signals): void => {
    try {
      process.kill(supervisor.pid, process.platform === "win32" ? "SIGKILL" : signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
    }
  };
  send(keepAgents ? stopSignals.keepAgents : stopSignals.everything);
  const began = performance.now();
  while (isAlive(supervisor)) {
    if (performance.now() - began > patienceMilliseconds) send("SIGKILL");
    await sleep(10);
  }
}
