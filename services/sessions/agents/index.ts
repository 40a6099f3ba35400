import { Machines } from "#machine/machines.ts";
import type { Service } from "#runtime/service.ts";
import type { Launcher } from "../launcher.ts";
import { serveEditing } from "./editing.ts";
import { serveJobs } from "./jobs.ts";
import { createLauncher } from "./launch.ts";
import { serveRegistry } from "./registry/operations.ts";
import { Roster } from "./roster.ts";
import { withVaultKeys } from "./vault-keys.ts";
import { interruptWork } from "./work.ts";

/** Serves the `agents.*` operations and feed, and returns what sessions start agents with. */
export function serveAgents(service: Service): Launcher & { machines: Machines } {
  const roster = new Roster(service);
  const launcher = withVaultKeys(service, roster, createLauncher(roster));
  void interruptWork(roster);
  service.onStop(() => Promise.all([interruptWork(roster), roster.shell.stop()]));
  // Not awaited: the service is ready while the login shell is still being read.
  const scanned = roster.scan();

  service.feeds.serve("agents.list", roster.rows);
  service.handle("agents.list", async ({ rescan }) => {
    await scanned;
    if (rescan) {
      await roster.shell.read();
      await roster.scan();
    }
    return roster.ids().flatMap((id) => roster.rows.get(id) ?? []);
  });
  serveEditing(service, roster);
  serveJobs(service, roster, launcher);
  serveRegistry(service, roster);
  return { ...launcher, machines: new Machines(service, roster.shell) };
}
