import { once } from "node:events";
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { request } from "node:http";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { pathOf } from "#contracts/places.ts";
import { connectKeeper } from "#machine/keeper/client.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { build, isDraft } from "../harness/paths.ts";
import { ended, isAlive, processesOf, readProc, signal } from "../harness/processes.ts";
import { Repository } from "../harness/repository.ts";
import { eventually } from "../harness/waiting.ts";
import { TappedMachine } from "./tapped.ts";

// The host runs from a copy of the build, which one test updates.
const copy = mkdtempSync(join(tmpdir(), "bosun-build-"));
cpSync(build, copy, {
  recursive: true,
  filter: (path) => path !== join(build, "web") && !isDraft(path),
});
symlinkSync(
  fileURLToPath(new URL("../../node_modules", import.meta.url)),
  join(copy, "node_modules"),
);
afterAll(() => rmSync(copy, { recursive: true }));
const host = sharedHost({ program: join(copy, "bosun.js") });

/** A machine whose link is up. */
async function linked(name, env?) {
  const wire = await TappedMachine.add(host, name, env);
  const { folder } = await host.call("links.connect", { machine: name });
  return { wire, folder, cwd: wire.far.place() };
}

function pidsOf(folder, program) {
  return processesOf(folder).filter((pid) => readProc(pid, "cmdline").includes(`/${program}.js`));
}

let shared;
const box = () => (shared ??= linked("box"));
const runs = (script) => ({ program: "node", args: ["-e", script] });

test("a call whose reply is lost to a cut completes, and acts once", async () => {
  const { wire, cwd } = await box();
  // Made again, it would be refused: the file exists.
  let cuts = 0;
  wire.tap = (bytes, toward) => {
    if (toward === "machine" || !bytes.includes("gateway.workspace.reply\n") || cuts++ > 0)
      return true;
    wire.cut();
    return false;
  };
  expect(await host.call("files.create", { cwd, path: "once" })).toEqual({});
  wire.tap = undefined;
  expect(cuts).toBe(2);
});

test("a call outlives a cut and the machines service while it runs", async () => {
  const { wire, cwd } = await box();
  const [tally, gate] = ["tally", "gate"].map((name) => join(wire.far.project, name));
  const script = `fs.appendFileSync("tally", "x"); setInterval(() => fs.existsSync("gate") && process.exit(7), 10)`;
  const running = host.call("exec.open", { ...runs(script), scope: cwd });
  await eventually("it to begin", () => existsSync(tally));
  wire.cut();
  await host.call("files.list", { cwd });
  await host.kill("machines");
  writeFileSync(gate, "");
  expect((await running).code).toBe(7);
  expect(readFileSync(tally, "utf8")).toBe("x");
});

test("while a link is down calls say so, and feeds and ports come back with it", async () => {
  const { wire, cwd } = await box();
  const echo = createServer({ allowHalfOpen: true }, (socket) => socket.pipe(socket));
  await once(echo.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void echo.close());
  const { port } = echo.address();
  const { local } = await host.json(["ports", "forward", "box", String(port)]);
  const bytes = Buffer.alloc(3e6, "echo");
  const echoed = () => buffer(connect(local, "127.0.0.1").end(bytes));
  const before = wire.sent;
  expect(bytes.equals(await echoed())).toBe(true);
  expect(wire.sent - before).toBeGreaterThan(bytes.length);
  const files = host.follow("files.list", cwd);
  await files.until(() => true);

  wire.down = true;
  wire.cut();
  const links = host.follow("links.list");
  await links.find(({ id, state, retryAt }) => id === "box" && state === "down" && retryAt);
  writeFileSync(join(wire.far.project, "meanwhile"), "");
  const refused = await host.cli(["files", "list", "--machine", "box", "--cwd", wire.far.project]);
  expect(refused).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Link down to box."),
  });
  expect((await host.cli(["links"])).stdout).toMatch(/box +(down|connecting)/);

  wire.down = false;
  await host.json(["links", "connect", "box"]);
  await files.find(({ id }) => id === "meanwhile");
  expect(bytes.equals(await echoed())).toBe(true);
  await host.json(["ports", "close", "box", String(port)]);
  await expect(echoed()).rejects.toMatchObject({ code: "ECONNREFUSED" });
});

test("a killed outpost comes back with its data, beside the same keeper, and is not sent again", async () => {
  const { wire, folder } = await box();
  await host.call("exec.allow", { machine: "box", program: "node" });
  const [keepers, [outpost], before] = [
    pidsOf(folder, "keeper"),
    pidsOf(folder, "outpost"),
    wire.sent,
  ];
  signal(outpost, "SIGKILL");
  await ended(outpost);
  expect(await host.call("exec.allowed", { machine: "box" })).toMatchObject([{ name: "node" }]);
  expect(pidsOf(folder, "keeper")).toEqual(keepers);
  expect(wire.sent - before).toBeLessThan(100_000);

  signal(keepers[0], "SIGKILL");
  await eventually("a new keeper", () =>
    pidsOf(folder, "keeper").some((pid) => pid !== keepers[0]),
  );
});

test("an update replaces the outpost, and leaves the keeper", async () => {
  const { folder, cwd } = await box();
  const [[keeper], [outpost]] = [pidsOf(folder, "keeper"), pidsOf(folder, "outpost")];
  appendFileSync(join(copy, "outpost.js"), "\n// Newer.\n");
  await host.kill("machines");
  await host.call("files.list", { cwd });
  await ended(outpost);
  expect(pidsOf(folder, "outpost")).toHaveLength(1);
  expect(isAlive(keeper)).toBe(true);
  expect(readdirSync(join(folder, "programs"))).toHaveLength(2);
});

test("a reply that makes no sense fails its call", async () => {
  const { wire } = await box();
  wire.tap = (bytes, toward) => {
    const at = bytes.indexOf('"variables":{');
    if (toward === "host" && at >= 0) bytes.write("X", at + 1);
  };
  const scan = host.call("agents.list", { machine: "box", rescan: true });
  await expect(scan.finally(() => (wire.tap = undefined))).rejects.toThrow("makes no sense");
});

test("a machine reaches host tools on the host, and nothing else", async () => {
  const { folder } = await box();
  const keeper = await eventually("its keeper", () =>
    connectKeeper(join(folder, "private", "keeper")),
  );
  keeper.close();
  const statusOf = async (path, headers) => {
    const socketPath = join(folder, "private", "keeper", "tools");
    const sent = request({ socketPath, method: "POST", path, headers, agent: false }).end("{}");
    const [reply] = await once(sent, "response");
    return reply.resume().statusCode;
  };
  expect(await statusOf("/mcp", {})).toBe(401);
  for (const name of ["localhost", "localhost:undefined", new URL(host.url).host])
    expect(await statusOf("/api/links.list", { ...host.bearer, host: name }), name).toBe(403);
});

test("clearing is refused while a worktree or a terminal is there, and force ends a terminal", async () => {
  const { wire, folder } = await box();
  const cwd = wire.far.place(Repository.create(wire.far, { a: "a" }).path);
  const { path } = await host.call("worktrees.create", { cwd });
  const refused = host.call("links.clear", { machine: "box", force: true });
  await expect(refused).rejects.toMatchObject({ code: "conflict" });
  await host.call("worktrees.remove", { path });

  const { session } = await host.call("sessions.create", { agent: "demo", cwd, prompt: "hi" });
  await host.call("terminals.open", { session });
  const terminals = host.follow("terminals.list");
  await terminals.find();
  expect((await host.cli(["links", "clear", "box"])).stderr).toContain("1 terminal");
  await host.call("sessions.close", { session });
  cpSync(join(pathOf(cwd), ".git"), join(folder, "copies", "run", ".git"), { recursive: true });
  const unforced = host.call("links.clear", { machine: "box" });
  await expect(unforced).rejects.toThrow("a workflow's runs");
  const pids = processesOf(folder);
  await host.json(["links", "clear", "box", "--force"]);
  await Promise.all(pids.map(ended));
  await expect(host.call("files.list", { cwd })).rejects.toMatchObject({ code: "link_down" });
  await terminals.until((rows) => rows.length === 0);
  expect(existsSync(folder)).toBe(false);
});

test("an outpost that is left alone exits, and so does a keeper with nothing to keep", async () => {
  const { wire, folder } = await linked("idle", { BOSUN_OUTPOST_IDLE_SECONDS: "0.5" });
  const pids = processesOf(folder);
  expect(pids).toHaveLength(2);
  wire.down = true;
  wire.cut();
  await Promise.all(pids.map(ended));

  wire.down = false;
  await host.json(["links", "clear", "idle"]);
  expect(readdirSync(wire.far.home)).not.toContain(".bosun");
  await eventually("its processes to end", () => processesOf(folder).length === 0);
});

test("damaged programs are not installed", async () => {
  const wire = await TappedMachine.add(host, "noisy");
  wire.tap = (bytes) => void (wire.sent > 1e6 && wire.sent < 2e6 && bytes.fill(0, 0, 1));
  const connecting = host.call("links.connect", { machine: "noisy" });
  await expect(connecting).rejects.toThrow(/damaged on their way/);
  const [name] = readdirSync(join(wire.far.home, ".bosun"));
  expect(readdirSync(join(wire.far.home, ".bosun", name))).not.toContain("programs");
});
