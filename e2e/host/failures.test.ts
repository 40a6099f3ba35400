import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { Finding } from "#supervisor/checks.ts";
import { createHost } from "../harness/fixtures.ts";
import type { Host, Status } from "../harness/host.ts";
import { build, cache } from "../harness/paths.ts";
import { processesOf } from "../harness/processes.ts";
import { findNode24 } from "../harness/programs.ts";
import { squat } from "./squatter.ts";

async function expectUpToFail(host: Host, cause: string, fix: string, ...flags: string[]) {
  const { status, stdout, stderr } = await host.cli(["up", "--json", ...flags]);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toContain(cause);
  expect(stderr).toContain(fix);
  expect(stderr).not.toMatch(/^\s+at /m);
  await expect.poll(() => processesOf(host.scratch.root), { timeout: 30_000 }).toEqual([]);
}

async function doctor(
  host: Host,
): Promise<{ status: number | null; checks: Record<string, Finding> }> {
  const { status, stdout } = await host.cli(["doctor", "--json"]);
  const findings: Finding[] = JSON.parse(stdout).checks;
  return { status, checks: Object.fromEntries(findings.map((found) => [found.name, found])) };
}

async function expectDoctorToFind(host: Host, name: string, cause: string) {
  const finding = {
    result: "failed",
    message: expect.stringContaining(cause),
    hint: expect.any(String),
  };
  expect(await doctor(host)).toMatchObject({ status: 1, checks: { [name]: finding } });
}

test("a busy port, asked for now or chosen before, doctor on the sound host, and a database that cannot be opened", async () => {
  const host = createHost();
  const stopped = await doctor(host);
  expect(stopped).toMatchObject({ status: 0, checks: { processes: { result: "note" } } });
  const { port, leave } = await squat();
  await expectUpToFail(host, `Port ${port} is in use`, "--port", "--port", String(port));

  leave();
  host.url = (await host.json<Status>(["up", "--port", String(port)])).url;
  await host.call("agents.add", { agent: "gone", command: ["no-such-program"] });
  const ok = { result: "ok" };
  expect(await doctor(host)).toMatchObject({
    status: 0,
    checks: {
      node: ok,
      "better-sqlite3": ok,
      "data folder": ok,
      "nats-server": ok,
      port: ok,
      processes: ok,
      "agent demo": ok,
      "agent gone": { result: "note", message: "missing" },
    },
  });
  await host.kill("supervisor");
  await expectDoctorToFind(host, "processes", "supervisor");

  await host.down();
  const squatter = await squat(port);
  await expectUpToFail(host, `Port ${port} is in use`, "--port");
  await expectDoctorToFind(host, "port", String(port));
  squatter.leave();

  writeFileSync(join(host.scratch.data, "private", "sessions.db"), "not a database".repeat(100));
  rmSync(join(host.scratch.data, "private", "sessions.db-wal"), { force: true });
  await expectUpToFail(host, "not a database", "sessions.log", "--port", "0");
});

test("a data folder that cannot be written", async () => {
  const host = createHost();
  writeFileSync(host.scratch.data, "");
  await expectUpToFail(host, `Cannot write to ${host.scratch.data}`, "BOSUN_HOME");
  await expectDoctorToFind(host, "data folder", "a file is in the way");
});

test.skipIf(existsSync("/usr/sbin/nats-server"))("no nats-server, and none to fetch", async () => {
  const { port, leave } = await squat();
  leave();
  const host = createHost({ env: { BOSUN_NATS_MIRROR: `http://127.0.0.1:${port}` } });
  rmSync(join(host.scratch.bin, "nats-server"));
  await expectUpToFail(host, "nats-server is not installed", "on your PATH");
  expect((await doctor(host)).checks["nats-server"]).toMatchObject({ result: "note" });
});

test("a nats-server that does not run", async () => {
  const host = createHost();
  const program = join(host.scratch.bin, "nats-server");
  rmSync(program);
  writeFileSync(program, "#!/bin/sh\nexit 7\n", { mode: 0o755 });
  await expectUpToFail(host, "The bus process exited with status 7", "bus.log", "--port", "0");
  await expectDoctorToFind(host, "nats-server", "does not run");
});

test("a part of the build that is missing", async () => {
  const copy = mkdtempSync(join(cache, "partial-build-"));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  cpSync(build, copy, {
    recursive: true,
    filter: (path) => !/(sessions\.js|\.cache|web)$/.test(path),
  });
  const host = createHost({ program: join(copy, "bosun.js") });
  await expectUpToFail(host, "sessions.js", "npm run build", "--port", "0");
  await expectDoctorToFind(host, "build", "sessions.js");
});

test("a Node that says it is too old", async () => {
  const host = createHost();
  const preload = join(host.scratch.root, "old-node.cjs");
  writeFileSync(preload, 'Object.defineProperty(process.versions, "node", { value: "20.18.3" });');
  host.scratch.env.NODE_OPTIONS = `--require ${preload}`;
  await expectUpToFail(host, "needs Node 20.19 or later, and this is Node 20.18.3", "nodejs.org");
});

test("a better-sqlite3 built for another Node", async ({ skip }) => {
  const node = findNode24();
  if (!node || node === process.execPath) return skip("It needs Node 24 beside an older one");
  const host = createHost({ node });
  await expectUpToFail(host, "built for another version of Node", "npm rebuild better-sqlite3");
  await expectDoctorToFind(host, "better-sqlite3", "another version of Node");
});
