import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import which from "which";
import { services } from "#contracts/callers.ts";
import { Command } from "../harness/command.ts";
import { Conversation, counted } from "../harness/conversation.ts";
import { Host } from "../harness/host.ts";
import { build } from "../harness/paths.ts";
import { eventually } from "../harness/waiting.ts";

const canMount = spawnSync("unshare", ["--mount", "true"]).status === 0;

/** Its data folder is a small disk, in a mount namespace that only its own processes are in. */
class CrampedHost extends Host {
  #holder;

  async mount() {
    mkdirSync(this.scratch.data);
    const script = 'mount -t tmpfs -o size=32m,mode=700 tmpfs "$0" && echo && exec cat';
    this.#holder = spawn("unshare", ["--mount", "sh", "-c", script, this.scratch.data]);
    await once(this.#holder.stdout, "data");
    return this;
  }

  inside(...path) {
    return join(`/proc/${this.#holder.pid}/root`, this.scratch.data, ...path);
  }

  spawn(args) {
    const { node, env } = this.scratch;
    const enter = [`--target=${this.#holder.pid}`, "--mount"];
    return new Command(which.sync("nsenter"), [...enter, node, join(build, "bosun.js"), ...args], {
      env,
    });
  }

  fill() {
    writeFileSync(this.inside("filler"), Buffer.alloc(2 ** 25));
  }

  free() {
    rmSync(this.inside("filler"));
  }

  async dispose() {
    await super.dispose();
    this.#holder.stdin.end();
  }
}

test.runIf(canMount)("a full disk is named, loses nothing, and work goes on after it", async () => {
  const host = await new CrampedHost().mount();
  onTestFinished(() => host.dispose());
  await host.up();
  await host.addFaultAgent();
  const [keeper] = await host.pids("keeper");
  const words = 20_000;
  const talk = await Conversation.start(
    host,
    `say go ;; gate full ;; count ${words} 0 ;; gate free`,
  );
  await talk.heard("go");

  expect(() => host.fill()).toThrow("ENOSPC");
  talk.open("full");
  const refusal = await host.cli(["run", "--agent", "fault", "--cwd", talk.cwd, "say no"]);
  expect(refusal).toMatchObject({ status: 1, stderr: expect.stringContaining("The disk is full") });
  await expect(
    host.upload(
      "attachments.upload",
      { name: "a", size: 2 ** 20 },
      new Blob([Buffer.alloc(2 ** 20)]),
    ),
  ).rejects.toMatchObject({ code: "disk_full" });
  // What is there can still be read.
  expect(await host.json(["sessions"])).toMatchObject([
    { session: talk.session, status: "running" },
  ]);

  // As a commit that does not fit would. It then waits, and does not end over and over.
  await host.kill("sessions");
  await expect(host.call("sessions.list", {})).rejects.toMatchObject({ code: "disk_full" });
  await host.kill("gateway");
  await expect(host.call("gateway.about", {})).rejects.toMatchObject({ code: "disk_full" });
  expect(await (await fetch(host.url)).text()).toMatch(/^The disk is full/);

  host.free();
  talk.open("free");
  await eventually("the service to go on", () => host.call("sessions.list", {}).catch(() => false));
  expect(await talk.result()).toMatchObject({ status: "completed", text: `go${counted(words)}` });
  expect(await talk.run("say again")).toMatchObject({ status: "completed", text: "again" });
  await eventually(
    "its state to be recorded",
    async () => (await host.status()).state === "running",
  );
  const { processes } = await host.status();
  expect(processes.find(({ name }) => name === "keeper").pid).toBe(keeper);
  expect(Math.max(...processes.map(({ restarts }) => restarts))).toBe(1);

  await host.down();
  for (const service of services) {
    // SQLite would resolve the path, and so leave the namespace.
    const copy = join(host.scratch.root, `${service}.db`);
    writeFileSync(copy, readFileSync(host.inside("private", `${service}.db`)));
    const database = new Sqlite(copy);
    expect(database.pragma("integrity_check", { simple: true }), service).toBe("ok");
    database.close();
  }
});
