import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { giveKeys } from "#client/mcp-servers.ts";
import { Conversation } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { addMachine } from "../harness/machine.ts";
import { tools } from "../harness/paths.ts";
import { filesWith, serversOf, startAgent } from "../host-tools/client.ts";
import { enabled, installed, knotFiles, pluginFiles, probe, startWith, write } from "./fixtures.ts";

const host = sharedHost();
let far;
beforeAll(async () => {
  far = await addMachine(host);
});

const recall = async (opening?) =>
  (await (await Conversation.start(host, "recall", opening)).result()).text;
const textOf = async (client, name, input = {}) =>
  (await client.request("tools/call", { name, arguments: input })).content[0].text;

test("a plugin from `plugin new` is packed, installed, used and removed", async () => {
  const folder = join(host.folder(), "My Réader $1");
  const { plugin } = await host.json(["plugin", "new", folder]);
  expect(plugin).toBe("my-reader-1");
  writeFileSync(join(folder, ".env"), "KEY=kept-at-home");
  const file = join(host.folder(), "reader.tgz");
  await host.json(["plugin", "pack", folder, "--output", file]);

  const refused = await host.cli(["plugin", "add", file]);
  expect(refused.status).toBe(1);
  expect(refused.stderr).toContain("Start a program that runs as you");
  expect(refused.stderr).toContain("| Skill reading-time: Use when asked");
  expect(await host.json(["plugin", "add", file, "--yes"])).toMatchObject({ plugin });
  expect(await host.json(["plugin", "list"])).toContainEqual(
    expect.objectContaining({ plugin, enabled: false }),
  );
  expect(filesWith(join(host.scratch.data, "plugins"), "kept-at-home")).toEqual([]);

  const older = await Conversation.start(host, "say ok");
  await older.result();
  await host.json(["plugin", "enable", plugin]);
  await host.json(["plugin", "set", plugin, "wordsPerMinute=2"]);
  const settings = { wordsPerMinute: 0 };
  await expect(host.call("plugins.configure", { plugin, settings })).rejects.toThrow("at least 1");
  await older.close();
  expect((await older.run("recall")).text).not.toContain("reading-time");
  expect((await serversOf(older)).map(({ name }) => name)).toEqual(["bosun"]);

  const [client, talk] = await startWith(host, plugin);
  write(talk.cwd, { "a.txt": "one two three four five" });
  expect(await textOf(client, "count_words", { path: "a.txt" })).toBe(
    "a.txt has 5 words: 3 min to read.",
  );
  expect(await recall()).toContain(`${plugin}/reading-time: Use when asked`);

  await host.json(["plugin", "remove", plugin]);
  expect((await host.call("plugins.list", {})).map(({ id }) => id)).not.toContain(plugin);
  expect(filesWith(join(host.scratch.data, "plugins"), "count_words")).toEqual([]);
  expect(await recall()).toBe("recall");
  expect((await talk.items()).length).toBeGreaterThan(0);
  expect((await talk.run("say still here")).text).toBe("still here");
});

test("skills and instructions are told once, and the files are on the session's machine", async () => {
  const { "bowline/SKILL.md": skill, ...others } = knotFiles;
  await enabled(host, { ...others, "bowline/skill.md": skill });
  const talk = await Conversation.start(host, "recall", { cwd: far.place() });
  const { text } = await talk.result();
  expect(text).toContain("Spell rope as line.");
  expect(text).not.toContain("rabbit");
  const [, folder] = /Its files are in (.*)\/NAME\//.exec(text);
  expect(folder.startsWith(far.root)).toBe(true);
  expect(readFileSync(join(folder, "knots/bowline/notes/more.md"), "utf8")).toBe("Dress it well.");
  expect((await talk.run("recall")).text).toBe("recall");

  const [agent] = await startAgent(host);
  const read = (input) => agent.call("bosun_read", { operation: "skills.read", input });
  expect((await read({ skill: "knots/bowline" })).text).toContain("rabbit");
  await expect(read({ skill: "bowline", path: "../rules.md" })).rejects.toThrow("has no text");
  await host.call("plugins.disable", { plugin: "knots" });
  await expect(read({ skill: "bowline" })).rejects.toThrow("no skill");
  expect(readdirSync(join(host.scratch.data, "plugins", "skills"))).toEqual([]);
});

describe("a plugin's agent and workflow", () => {
  const plugin = "crew";
  const agent = "crew.mate";
  const steps = [{ id: "greet", agent, prompt: "say ahoy" }];
  const files = (env, name = "crew/greet") =>
    pluginFiles(
      plugin,
      { agents: { mate: { node: "agent.mjs", env } }, workflows: ["greet.json"] },
      {
        "agent.mjs": `import ${JSON.stringify(tools.faultAgent)};`,
        "greet.json": JSON.stringify({ name, steps }),
      },
    );
  const profiles = async () =>
    (await host.call("agents.list", {})).find(({ id }) => id === agent)?.profiles;
  const versions = async () => (await host.call("workflows.versions", {})).map(({ id }) => id);
  const start = () =>
    host.call("workflows.run", { version: "crew/greet", cwd: host.folder(), inPlace: true });

  test("go while it is disabled, and come back with what the user set", async () => {
    await expect(installed(host, files({}, "nightly"))).rejects.toThrow("must begin with crew/");
    await installed(host, files({ MINE: "theirs", OLD: "1" }));
    await host.call("plugins.enable", { plugin });
    await host.call("agents.saveProfile", { agent, variables: { MINE: "mine" } });
    await host.call("agents.saveProfile", { agent, profile: "work", variables: { KEY: "k" } });
    const { task } = await host.json(["tasks", "add", "--name=Greet", "--workflow=crew/greet"]);

    await host.call("plugins.disable", { plugin });
    expect(await profiles()).toBeUndefined();
    expect(await versions()).toEqual([]);
    await expect(start()).rejects.toThrow("The plugin crew no longer offers");
    expect(await host.call("tasks.run", { task })).toMatchObject({ status: "skipped" });

    await installed(host, files({ MINE: "newer", NEW: "2" }));
    expect((await host.call("plugins.enable", { plugin })).problem).toBeUndefined();
    expect(await versions()).toEqual(["crew/greet@1"]);
    const talk = await Conversation.start(host, "about", { agent, profile: "work" });
    const { env } = JSON.parse((await talk.result()).text);
    expect([env.MINE, env.OLD, env.NEW, env.KEY]).toEqual(["mine", undefined, "2", "k"]);
  });

  test("go when it is removed, and their history stays", async () => {
    const run = await host.call("workflows.wait", { run: (await start()).run });
    expect(run.status).toBe("completed");
    await host.call("plugins.remove", { plugin });
    expect(await versions()).toEqual([]);
    const { items } = await host.call("sessions.items", { session: run.steps[0].session });
    expect(items.map(({ text }) => text)).toContain("ahoy");
    const { source } = await host.call("workflows.version", { version: "crew/greet@1" });
    expect(source).toContain("say ahoy");

    await enabled(host, files({}));
    expect(await profiles()).toMatchObject([{ name: "default", variables: [] }]);
  });
});

test("a key outlasts an update and disabling, but not another command or uninstalling", async () => {
  const plugin = "keyed";
  const server = { node: "probe.mjs", env: { TOKEN: "${KEY}" } };
  const install = (changes = {}) =>
    installed(
      host,
      pluginFiles(
        plugin,
        { mcpServers: { keyed: { ...server, ...changes } } },
        { "probe.mjs": probe },
      ),
    );
  const state = async () => (await host.call("mcpServers.check", { server: plugin })).keys[0].state;
  await install();
  expect((await host.cli(["plugin", "enable", plugin])).stdout).toContain("bosun mcp keys keyed");
  const { proof } = await host.call("vault.create", { passphrase: "a long passphrase" });
  const row = await host.call("mcpServers.get", { server: plugin });
  await giveKeys(host, proof, row, { KEY: "a-dummy-key" }, true);

  await host.call("plugins.disable", { plugin });
  await install();
  await host.call("plugins.enable", { plugin });
  expect(await state()).toBe("present");
  await install({ args: ["--other"] });
  expect(await state()).toBe("unconfirmed");

  await host.call("plugins.remove", { plugin });
  await install();
  await host.call("plugins.enable", { plugin });
  expect(await state()).toBe("missing");
});

describe("a plugin's program", () => {
  const declared = ["files.bytes", "files.writeBytes", "tools.showFile", "plugins.callServer"];
  const probing = (name, server = {}, anyProgram = false) =>
    pluginFiles(
      name,
      {
        mcpServers: { [name]: { node: "probe.mjs", ...server } },
        settings: { editor: { type: "string", format: "mcp-server" } },
        permissions: { operations: declared, programs: ["cat"], anyProgram },
      },
      { "probe.mjs": probe },
    );
  const calling = (client) => (operation, input?) => client.call("call", { operation, input });
  beforeAll(async () => {
    await enabled(host, probing("probe", { ask: ["guarded"] }));
    await enabled(host, probing("shaky", { timeout: 1 }));
  });

  test("reads, writes and runs what it declares in the session's folder, on its machine", async () => {
    const [client, talk] = await startWith(host, "probe", { cwd: far.place() });
    const call = calling(client);
    expect(await client.call("context")).toMatchObject({ session: talk.session, cwd: far.place() });

    const save = (text, version?) =>
      call("files.writeBytes", { path: "out/é.bin", base64: btoa(text), version });
    expect((await save("one")).status).toBe(200);
    expect((await save("two")).body).toContain("already exists");
    const version = createHash("sha256").update("one").digest("hex");
    expect((await save("two", version)).status).toBe(200);
    expect((await save("three", version)).body).toContain("changed since");
    expect(readFileSync(join(far.project, "out/é.bin"), "utf8")).toBe("two");
    expect((await call("files.bytes", { path: "out/é.bin" })).body).toBe("two");
    const ran = await call("exec.run", { program: "cat", args: ["out/é.bin"] });
    expect(JSON.parse(ran.body).stdout).toBe("two");
    await call("tools.showFile", { path: "out/é.bin" });
    await host.follow("tools.shownFile", talk.session).find(({ path }) => path === "out/é.bin");
  });

  test("runs any program if it declares that tier, but only in the session's folder", async () => {
    await enabled(host, probing("opener", {}, true));
    const [client, talk] = await startWith(host, "opener");
    const open = (input) => calling(client)("exec.open", { program: "ls", ...input });
    write(talk.cwd, { "inner/here.txt": "" });
    expect(JSON.parse((await open({ cwd: "inner" })).body).stdout).toBe("here.txt\n");
    expect((await open({ cwd: ".." })).status).toBe(403);
    expect((await open({ scope: host.folder() })).status).toBe(403);
  });

  test("gets nothing else, and its token ends with the call", async () => {
    const [client] = await startWith(host, "probe");
    const call = calling(client);
    const elsewhere = write(host.folder(), { secret: "no" });
    await host.call("exec.allow", { program: "ls" });
    const refused = [
      ["files.bytes", { cwd: elsewhere, path: "secret" }],
      ["files.bytes", { path: join(elsewhere, "secret") }],
      ["tools.showFile", { session: "another", path: "x" }],
      ["exec.run", { program: "ls" }],
      ["exec.open", { program: "cat" }],
      ["plugins.enable", { plugin: "probe" }],
    ];
    for (const [operation, input] of refused)
      expect((await call(operation, input)).status, operation).toBe(403);

    const authorization = `Bearer ${(await client.call("token")).join("")}`;
    const late = { method: "POST", body: "{}", headers: { authorization } };
    expect((await fetch(`${host.url}/api/files.bytes`, late)).status).toBe(401);
  });

  test("has a panel that the gateway holds to the same, though it has the user's key", async () => {
    const headers = { ...host.bearer, "bosun-plugin": "probe" };
    // A call, a stream, an upload, one that is open to strangers, and one of the gateway's own.
    const names = [
      "files.read",
      "sessions.export",
      "plugins.reviewFile",
      "gateway.signIn",
      "gateway.signInLink",
    ];
    for (const name of names) {
      const reply = await fetch(`${host.url}/api/${name}`, { method: "POST", body: "{}", headers });
      expect(await reply.text(), name).toContain("The plugin probe may not use");
    }
  });

  test("calls only the server that the user named", async () => {
    const call = calling((await startWith(host, "probe"))[0]);
    const input = { setting: "editor", tool: "guarded" };
    expect((await call("plugins.callServer", input)).body).toContain("No MCP server is chosen");
    await host.call("plugins.configure", { plugin: "probe", settings: { editor: "shaky" } });
    expect((await call("plugins.callServer", input)).body).toContain("done");
  });

  test("waits for permission before a tool that is marked so", async () => {
    const [client, { session }] = await startWith(host, "probe");
    const result = client.call("guarded");
    const request = await host.follow("mcpServers.requests").find((row) => row.session === session);
    await host.json(["approve", request.id]);
    expect(await result).toBe("done");
  });

  test("harms nothing else when it hangs or crashes", async () => {
    const before = (await host.status()).processes;
    const [[shaky, talk], [sound]] = await Promise.all([
      startWith(host, "shaky"),
      startWith(host, "probe"),
    ]);
    const hanging = shaky.request("tools/call", { name: "hang", arguments: {} });
    expect((await talk.run("say unharmed")).text).toBe("unharmed");
    expect(await sound.call("context")).toHaveProperty("session");
    expect(await hanging).toMatchObject({ isError: true });

    // Even while it spins, it can be turned off.
    await host.call("plugins.disable", { plugin: "shaky" });
    await host.call("plugins.remove", { plugin: "shaky" });
    await enabled(host, probing("fragile"));
    const [fragile] = await startWith(host, "fragile");
    expect(await textOf(fragile, "crash")).toContain("The probe fell over");
    expect(await sound.call("context")).toHaveProperty("session");
    expect((await host.status()).processes).toEqual(before);
  });

  test("is back after its service is killed", async () => {
    const [client] = await startWith(host, "probe");
    await host.kill("connectors");
    expect(await client.call("context")).toHaveProperty("session");
  });
});
