import { cpSync, existsSync, lstatSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { services } from "#contracts/callers.ts";
import type { HostStatus } from "#supervisor/status.ts";
import { createHost, sharedHost } from "../harness/fixtures.ts";
import type { Host } from "../harness/host.ts";
import { processesOf, readProc } from "../harness/processes.ts";
import { squat } from "./squatter.ts";
import { portOf, statesOf, statusOf } from "./status.ts";

const names = ["supervisor", "bus", "keeper", ...services];
const all = (state: string) => Object.fromEntries(names.map((name) => [name, state]));

/** Starts a host in the foreground, and gives its address and the way to see it stop. */
async function upInForeground(host: Host, ...flags: string[]) {
  const foreground = host.spawn(["up", "--foreground", ...flags]);
  await foreground.printed(/is running at/);
  const { state, url, processes } = await statusOf(host);
  expect(state).toBe("running");
  expect(processes.find(({ name }) => name === "supervisor")?.pid).toBe(foreground.child.pid);

  async function expectToStopAll(
    how: "SIGINT" | "SIGTERM" | "down",
    stderr: unknown = "",
  ): Promise<void> {
    if (how === "down") await host.down();
    else foreground.child.kill(how);
    expect(await foreground.finished).toMatchObject({ status: 0, stderr });
    expect(processesOf(host.scratch.root)).toEqual([]);
  }
  return { url, expectToStopAll };
}

test("before any start, status and down say so and create nothing", async () => {
  const host = createHost();
  const status = await statusOf(host);
  expect(status).toMatchObject({ state: "stopped", url: null });
  expect(statesOf(status)).toEqual(all("stopped"));
  await host.down();
  expect(existsSync(host.scratch.data)).toBe(false);
});

describe("a host that runs", () => {
  const host = sharedHost();

  test("up returns when all serves, and a second changes nothing", async () => {
    const status = await statusOf(host);
    expect(status.url).toMatch(/^http:\/\/localhost:\d+$/);
    expect(statesOf(status)).toEqual(all("running"));
    expect((await fetch(`${status.url}/health`)).status).toBe(200);
    expect(statSync(join(host.scratch.data, "private")).mode & 0o777).toBe(0o700);
    expect(await host.json(["up"])).toEqual(status);
  });

  test("no private bus key is in a file, a command line or an environment", async () => {
    const files = readdirSync(host.scratch.data, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));
    const pids = await host.pids(...names);
    const seen = [
      ...files,
      ...pids.map((pid) => readProc(pid, "cmdline") + readProc(pid, "environ")),
    ].join();
    expect(seen).toMatch(/\bU[A-Z2-7]{55}\b/);
    expect(seen).not.toMatch(/MC4CAQAwBQYDK2VwBCIEI/);
  });

  test("a second host on the same folder is refused", async () => {
    const before = await statusOf(host);
    const second = await host.cli(["up", "--foreground"]);
    expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining("already runs") });
    const moved = await host.cli(["up", "--port", "1"]);
    expect(moved).toMatchObject({ status: 1, stderr: expect.stringContaining(host.url) });
    expect(await statusOf(host)).toEqual(before);
  });

  test("a copy of a data folder has no hold on the original's processes", async () => {
    const copy = createHost();
    cpSync(host.scratch.data, copy.scratch.data, {
      recursive: true,
      filter: (path) => !lstatSync(path).isSocket(),
    });
    const before = await statusOf(host);
    expect(await statusOf(copy)).toMatchObject({ state: "stopped" });
    await copy.down();
    expect(await statusOf(host)).toEqual(before);
  });

  test("down leaves no process, and the port that 0 picked is kept, and given up only if it is taken", async () => {
    await host.down();
    expect(statesOf(await statusOf(host))).toEqual(all("stopped"));
    expect(processesOf(host.scratch.root)).toEqual([]);
    const again = await upInForeground(host);
    expect(again.url).toBe(host.url);
    await again.expectToStopAll("down");

    const { port } = await squat(portOf(host));
    const { status, stdout, stderr } = await host.cli(["up", "--json"]);
    expect([status, stderr]).toEqual([0, expect.stringContaining(`Port ${port} is in use`)]);
    expect(portOf(JSON.parse(stdout))).not.toBe(port);
  });
});

test("several `up` at once make one host, and another data folder gets another port", async () => {
  const host = createHost();
  const results = await Promise.all([1, 2, 3].map(() => host.json<HostStatus>(["up"])));
  const [first] = results;
  expect(results).toEqual([first, first, first]);
  expect(first?.state).toBe("running");
  const second = await upInForeground(createHost());
  expect(second.url).not.toBe(first?.url);
  await second.expectToStopAll("SIGTERM", expect.stringMatching(/^Port \d+ is in use.*\n$/));

  await host.down();
  expect(processesOf(host.scratch.root)).toEqual([]);
});

test("in the foreground, Ctrl+C stops all", async () => {
  const { expectToStopAll } = await upInForeground(createHost(), "--port", "0");
  await expectToStopAll("SIGINT");
});
