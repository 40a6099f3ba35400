// The workspace service as it runs on another machine, with the errands. The porter starts it.

import { createServer } from "node:net";
import { join } from "node:path";
import { destination } from "pino";
import { workspaceOperations } from "#contracts/workspace.ts";
import { logOf } from "#machine/outpost/detach.ts";
import { takePost, watchPost } from "#machine/outpost/post.ts";
import { findHome } from "#runtime/home.ts";
import { createLog } from "#runtime/log.ts";
import { dieOnFaults } from "#runtime/faults.ts";
import { Service } from "#runtime/service.ts";
import { Store } from "#runtime/store/store.ts";
import { migrations } from "../migrations.ts";
import { serveWorkspace } from "../serve.ts";
import { serveErrands } from "./errands.ts";
import { Keeping } from "./keeping.ts";
import { Outpost } from "./outpost.ts";
import { Switchboard } from "./switchboard.ts";

const version = process.argv[2];
if (!version) throw new Error("Usage: outpost VERSION");

const home = findHome();
// On Windows it may have been started with no stdout.
const log = createLog("outpost", destination({ dest: logOf(home.root, "outpost"), sync: true }));
dieOnFaults(log);

async function start(version: string): Promise<Outpost> {
  if (!(await takePost(home.root, server))) process.exit(0);
  const stopWatching = watchPost(home.root, server, () => {
    log.warn("Its post is gone");
    // Not `leave`: closing the database would write to it, and delete its successor's journal.
    process.exit(1);
  });
  const keeping = new Keeping(home);
  const store = new Store(join(home.private, "workspace.db"), migrations);
  await keeping.ready();

  const switchboard = new Switchboard();
  const service = new Service(switchboard, workspaceOperations, store, home, log);
  const parts = serveWorkspace(service);
  serveErrands(service, parts);
  service.onStop(stopWatching);
  service.start();

  const outpost = new Outpost(version, service, parts, switchboard, keeping);
  await outpost.relayTools();
  process.once("SIGTERM", () => void outpost.leave());
  process.send?.({ ready: {} }, () => {});
  log.info("Ready");
  return outpost;
}

const server = createServer((socket) => {
  socket.on("error", () => {});
  void started.then((outpost) => outpost.accept(socket));
});
const started = start(version);
