import { once } from "node:events";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Conversation } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { addMachine } from "../harness/machine.ts";
import { Repository } from "../harness/repository.ts";
import { eventually } from "../harness/waiting.ts";
import { startAgent } from "../host-tools/client.ts";
import { echoServer } from "./apps.ts";
import { Visitor } from "./visitor.ts";

const host = sharedHost();
const command = [process.execPath, "echo.cjs"];
const echoProject = () => Repository.create(host.scratch, { "echo.cjs": echoServer }).path;
const serverOf = (session, matches) => host.follow("devServers.ofSession", session).find(matches);
const echoed = async (...asked) => JSON.parse((await asked[0].get(...asked.slice(1))).body);

describe.each(["the host", "another machine"])("a static site on %s", (where) => {
  test("is served within its folder, reloads, is diagnosed with no browser, and closes", async () => {
    const far = where === "the host" ? undefined : await addMachine(host);
    const site = Repository.create(far ?? host.scratch, {
      "public/index.html": '<!doctype html><head><script src="gone.js"></script></head>One',
      "public/a é$/index.html": "Two",
      "public/.env": "KEY=1",
      "outside.txt": "no",
      "echo.cjs": echoServer,
    });
    symlinkSync("../outside.txt", join(site.path, "public/out.txt"));
    symlinkSync(".env", join(site.path, "public/env.txt"));
    const cwd = far?.place(site.path) ?? site.path;
    const confined = far && (await host.call("confinement.check", { cwd })).supported;
    const { session } = await Conversation.start(host, "say ok", { cwd, confined });
    const { server } = await host.json(["preview", "start", session]);
    expect(server).toMatchObject({ state: "running", recipe: { id: "public:static" } });
    expect(server.machine).toBe(far?.name);

    const visitor = await Visitor.of(host, session);
    expect((await visitor.get("/", { "sec-fetch-dest": "iframe" })).body).toMatch(
      /^<!doctype html><head><script src="\/__bosun\/page.js"><\/script><script src="gone/,
    );
    expect((await visitor.get("/")).body).not.toContain("page.js");
    expect((await visitor.get("/a%20%C3%A9$")).headers.location).toBe("/a%20%C3%A9$/");
    expect((await visitor.get("/a%20%C3%A9$/")).body).toMatch(/^Two/);
    const hidden = "/.env /%2eenv /env.txt /out.txt /../outside.txt /..%2foutside.txt /%00 /%";
    for (const path of hidden.split(" ")) expect((await visitor.get(path)).status, path).toBe(404);
    const direct = new Visitor(`http://rebound.example:${server.port}`);
    expect((await direct.get("/")).status).toBe(403);

    const socket = await visitor.socket("/__bosun/changes");
    const changed = once(socket, "message");
    site.write({ "public/a é$/index.html": "Three" });
    await changed;

    const noBrowser = join(site.path, "browser");
    symlinkSync(process.execPath, noBrowser);
    await host.call("browser.configure", { path: noBrowser });
    const doctor = await host.cli(["--json", "preview", "doctor", session]);
    const { problems, report } = JSON.parse(doctor.stdout);
    expect([doctor.status, problems]).toEqual([1, ["Some of the page's requests fail."]]);
    expect(report).toContain(`GET 404 http://localhost:${server.port}/gone.js`);
    expect(report).toContain("The browser could not finish");

    const closed = once(socket, "close");
    await host.call("preview.lease", { session, minutes: 0.001 });
    await closed;
    expect((await visitor.get("/")).status).toBe(403);

    await host.call("preview.start", { session, command });
    await Visitor.of(host, session);
    for (const path of ["/hang-up", "/hang-up", "/"]) {
      expect((await visitor.get(path)).status).toBe(200);
      await host.call("preview.status", { session });
    }
    await host.call("sessions.delete", { session });
    await eventually(
      "it to stop",
      async () => (await host.call("devServers.list", {})).length === 0,
    );
    expect(await host.json(["preview"])).toEqual([]);
  });
});

test("a dev server takes its worktree's port, gets no credential, and outlives restarts", async () => {
  const talk = await Conversation.start(host, "say ok", { cwd: echoProject(), worktree: {} });
  const { session } = talk;
  await talk.result();
  await expect(host.call("preview.start", { session })).rejects.toThrow("No dev server");
  const { server } = await host.call("preview.start", { session, command });
  const [{ ports }] = await host.call("worktrees.list", {});
  expect(server.port).toBe(ports.first);
  const { processes } = await host.call("processes.list", { session });
  expect(processes.flatMap((each) => each.ports)).toContain(server.port);
  await host.follow("activity.workspace").find(({ argv }) => argv.includes("echo.cjs"));

  const visitor = await Visitor.of(host, session);
  const { origin, port } = visitor.url;
  const own = `localhost:${server.port}`;
  const asked = await echoed(visitor, "/api/sessions.list", { origin, authorization: "own" }, "é");
  expect(asked).toMatchObject({
    host: own,
    origin: `http://${own}`,
    authorization: "own",
    body: "é",
  });
  const { headers } = await visitor.get("/");
  expect(headers.location).toBe(`${origin}/next`);
  expect(headers["set-cookie"]).toEqual(["id=1; HttpOnly; SameSite=None; Secure; Partitioned"]);
  expect(headers["x-frame-options"]).toBeUndefined();
  const disposition = (await visitor.get("/download")).headers["content-disposition"];
  expect(Buffer.from(disposition, "latin1").toString()).toBe("attachment; filename=中");
  expect((await visitor.get("/", host.bearer)).status).toBe(403);
  for (const name of [`${"0".repeat(32)}.localhost`, `${visitor.url.hostname}.example`])
    expect((await visitor.get("/", { host: `${name}:${port}` })).status).toBe(403);

  await host.kill("workspace", "gateway", "sessions");
  const again = await Visitor.of(host, session);
  expect([again.url.origin, (await echoed(again, "/")).pid]).toEqual([origin, asked.pid]);

  await expect(host.call("preview.start", { session, command: ["absent"] })).rejects.toThrow(
    "needs absent",
  );
  expect((await again.get("/exit")).status).toBe(502);
  await serverOf(session, ({ ending }) => ending === "exited with code 3");
  const restarted = await host.json(["preview", "restart", session]);
  expect(restarted.server.port).toBe(server.port);
  await host.json(["preview", "stop", session]);
  expect(await host.call("terminals.list", { session })).toEqual([]);
  expect((await again.get("/")).status).toBe(502);
});

test("an agent needs the user's approval for each new command", async () => {
  const [agent, { session }] = await startAgent(host, { cwd: echoProject(), permissions: "edits" });
  const denied = agent.act("preview.start", { command }).catch(({ message }) => message);
  const request = await host.follow("preview.requests").find();
  expect(request.summary).toContain("echo.cjs");
  await host.json(["deny", request.id]);
  expect(await denied).toContain("did not allow");

  const waiting = await agent.act("preview.start", { command, wait: 0 });
  expect(waiting.server).toBeUndefined();
  await host.json(["approve", waiting.request]);
  await serverOf(session, ({ port }) => port);
  expect((await agent.act("preview.start", { restart: true })).server.state).toBe("running");
  const other = await agent.act("preview.start", { command: [...command, "x"], wait: 0 });
  expect(other).toMatchObject({ request: expect.any(String), server: { recipe: { command } } });
  await expect(agent.act("preview.start", { folder: ".." })).rejects.toThrow("leads outside");
  await agent.act("preview.stop");
  expect(await host.call("preview.requests", {})).toEqual([]);
});

test("a script that was edited after its request is not run, nor a hidden folder served", async () => {
  const manifest = (dev) => ({ "package.json": JSON.stringify({ scripts: { dev } }) });
  const app = Repository.create(host.scratch, { ...manifest("vite"), ".keys/index.html": "" });
  const [agent] = await startAgent(host, { cwd: app.path, permissions: "edits" });
  const { request } = await agent.act("preview.start", { wait: 0 });
  app.write(manifest("echo other"));
  await expect(host.call("preview.answer", { request, allow: true })).rejects.toThrow("changed");

  symlinkSync(".keys", join(app.path, "public"));
  for (const choice of [{ recipe: "public:static" }, { folder: ".keys" }])
    await expect(agent.act("preview.start", choice)).rejects.toThrow("is hidden");
});

test("a confined session's dev server is confined, and outlasts its agent", async ({ skip }) => {
  if (!(await host.call("confinement.check", {})).supported) skip();
  const talk = await Conversation.start(host, "say ok", {
    cwd: echoProject(),
    permissions: "auto",
  });
  const { session } = talk;
  await talk.result();
  const outside = join(host.scratch.home, "outside");
  await host.call("preview.start", { session, command });
  await host.call("confinement.set", { session, confined: true });
  expect((await host.call("preview.status", { session })).server.state).toBe("ended");

  const { server, logs } = await host.call("preview.start", {
    session,
    command: [...command, outside],
  });
  expect([server.confined, server.state, existsSync(outside)]).toEqual([true, "running", false]);
  expect(logs).toContain("refused");
  await talk.run("say ok");
  await talk.close();
  expect((await (await Visitor.of(host, session)).get("/")).status).toBe(200);
  await host.call("preview.start", { session, folder: "." });
  expect((await (await Visitor.of(host, session)).get("/echo.cjs")).body).toBe(echoServer);
  await host.call("preview.stop", { session });
});
