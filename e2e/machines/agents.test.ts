import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { once } from "node:events";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { catalog } from "../../services/sessions/agents/catalog.ts";
import { AcpRegistry } from "../agents/acp-registry.ts";
import { Registry } from "../agents/registry.ts";
import { about, faultAgentScript, installGlobally, writeProgram } from "../agents/stand-ins.ts";
import { OwnHistory, exchange, said } from "../continuity/own-history.ts";
import { Conversation } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { addMachine, createFarSide } from "../harness/machine.ts";
import { processesOf, readProc } from "../harness/processes.ts";
import { eventually } from "../harness/waiting.ts";

const host = sharedHost({ env: { ONLY_ON_HOST: "yes" } });
const registry = new Registry();
const there = ["--machine", "box"];
let far;

beforeAll(async () => {
  await registry.listen();
  const env = { npm_config_registry: registry.url };
  far = await addMachine(host, "box", { programs: ["npm"], env });
  writeFileSync(join(far.home, ".profile"), "echo welcome\nexport FROM_LOGIN=there\n");
});
afterAll(() => registry.close());

async function rowOf(id, machine) {
  return (await host.call("agents.list", { rescan: true, machine })).find((row) => row.id === id);
}

test("each machine has its own agents and versions, and none stands in for another's", async () => {
  installGlobally(join(far.home, ".local"), "@qwen-code/qwen-code", "qwen", "0.1.7");
  installGlobally(join(host.scratch.home, ".local"), "@github/copilot", "copilot");
  const rows = await host.json(["agents", ...there]);
  expect(rows.filter(({ status }) => status !== "missing")).toMatchObject([
    {
      id: "qwen",
      machine: "box",
      version: "0.1.7",
      command: [join(far.home, ".local/bin/qwen"), "--acp"],
    },
    { id: "demo", status: "ready" },
    { id: "fault" },
  ]);
  expect((await rowOf("qwen")).status).toBe("missing");
  expect((await rowOf("copilot")).status).toBe("installed");

  const refused = await host.cli([
    "run",
    "--agent",
    "copilot",
    ...there,
    "--cwd",
    far.project,
    "hi",
  ]);
  expect(refused.status).toBe(1);
  expect(refused.stderr).toContain("is not installed on box");
  expect(refused.stderr).toContain("bosun agents install copilot --machine box");
  expect((await host.cli(["agents", "--machine", "nowhere"])).stderr).toContain("no machine");

  // What a check learns there is not claimed of the host.
  expect(await host.json(["agents", "check", "qwen", ...there])).toMatchObject({ status: "ready" });
  expect((await rowOf("qwen")).profiles[0].signedIn).toBeUndefined();
  await host.json(["agents", "set", "qwen", "--env", "KEY=other"]);
  expect((await rowOf("qwen", "box")).status).toBe("installed");
});

test("an agent gets that machine's login, files and key commands, and nothing of the host's", async () => {
  writeProgram(join(far.bin, "mine"));
  for (const [{ home, bin }, word] of [
    [far, "there"],
    [host.scratch, "here"],
  ]) {
    writeFileSync(join(home, "keys.env"), `FROM_FILE=${word}\n`);
    writeProgram(join(bin, "key"), `#!/bin/sh\necho ${word}\n`);
  }
  await host.json(["agents", "add", "mine", "--env", "CHOSEN=both", ...there, "--", "mine"]);
  await host.json(["agents", "set", "mine", "--env-file", join(host.scratch.home, "keys.env")]);
  await host.json(["agents", "key", "mine", "FROM_COMMAND", ...there, "--", "key"]);

  const { env } = await about(host, { agent: "mine", cwd: far.place() });
  expect(env).toMatchObject({
    HOME: far.home,
    CHOSEN: "both",
    FROM_LOGIN: "there",
    FROM_FILE: "there",
    FROM_COMMAND: "there",
  });
  expect(env.ONLY_ON_HOST).toBeUndefined();
  expect(env.PATH).not.toContain(host.scratch.bin);
});

test("a scan tells a machine neither an agent's variables nor its arguments", async () => {
  const { enter, bin } = createFarSide(host, "tapped");
  const heard = join(host.folder(), "heard");
  const command = ["sh", "-c", 'tee -a "$0" | "$@"', heard, ...enter];
  await host.call("machines.add", { machine: "tapped", route: { kind: "prefix", command } });
  const program = writeProgram(join(bin, "discreet"));
  await host.call("agents.add", {
    agent: "discreet",
    command: ["discreet", "--key=made-up-argument"],
    variables: { KEY: "made-up-variable" },
  });
  expect((await rowOf("discreet", "tapped")).command).toEqual([program, "--key=made-up-argument"]);
  // `tee` passes bytes on before it writes them down.
  await eventually("the scan to be heard", () => readFileSync(heard).includes("discreet"));
  expect(readFileSync(heard, "latin1").match(/made-up-\w+/g)).toBeNull();
});

test("an agent is installed there with progress, and an install that is cancelled ends there", async () => {
  const [[name, version]] = Object.entries(catalog.find(({ id }) => id === "gemini").npm);
  const manifest = { name, version, bin: { gemini: "main.js" } };
  registry.publish(host.folder(), manifest, { "main.js": faultAgentScript });
  const { status, stdout, stderr } = await host.cli([
    "agents",
    "install",
    "gemini",
    ...there,
    "--json",
  ]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining("Downloading") });
  const { command, ...installed } = JSON.parse(stdout);
  expect(installed).toMatchObject({ machine: "box", status: "installed", version });
  expect(command[0].startsWith(far.home)).toBe(true);
  expect((await rowOf("gemini")).status).toBe("missing");

  const isInstalling = () =>
    processesOf(far.root).some((pid) => /npm.install/.test(readProc(pid, "cmdline")));
  registry.behaviour = "hold";
  const held = once(registry, "held");
  await host.call("agents.install", { agent: "gemini", machine: "box" });
  await held;
  expect(isInstalling()).toBe(true);
  await host.json(["agents", "cancel", "gemini", ...there]);
  await eventually("npm to end", () => !isInstalling());

  await host.kill("sessions");
  expect((await about(host, { agent: "gemini", cwd: far.place() })).args).toEqual(["--acp"]);
  await host.json(["agents", "remove", "gemini", ...there]);
  expect(existsSync(command[0])).toBe(false);
  expect((await rowOf("gemini", "box")).status).toBe("missing");
});

test("a build from the ACP registry is downloaded for each machine apart", async () => {
  const listed = await AcpRegistry.for(host);
  listed.files.set("/bare", faultAgentScript);
  listed.list("built", listed.build("/bare", { args: ["serve"] }));
  const onHost = await host.json(["agents", "registry", "add", "built"]);
  expect((await rowOf("built", "box")).detail).toContain("registry add built --machine box");
  const added = await host.json(["agents", "registry", "add", "built", ...there]);
  expect(added).toMatchObject({ status: "installed", version: "1.0.0" });
  expect(added.command[0].startsWith(far.home)).toBe(true);
  await host.json(["agents", "remove", "built", ...there]);
  expect((await rowOf("built", "box")).status).toBe("missing");
  expect((await rowOf("built")).command).toEqual(onHost.command);
});

test("an agent's sign-in runs in a terminal there, and it is checked there afterwards", async () => {
  const script = `#!/usr/bin/env node
    if (process.argv[2] === "login") require("node:fs").writeFileSync(process.env.HOME + "/signed-in", "");
    else ${faultAgentScript.split("\n")[1]}`;
  writeProgram(join(far.bin, "auggie"), script);
  const agents = host.follow("agents.onMachine", "box");
  await host.call("terminals.signIn", { agent: "auggie", machine: "box" });
  await agents.find(({ id, profiles }) => id === "auggie" && profiles[0].checkedAt);
  expect(existsSync(join(far.home, "signed-in"))).toBe(true);
});

test("history is imported from a machine, and its sessions go on there", async () => {
  const own = await OwnHistory.add(host);
  const cwd = join(far.home, "old work é");
  mkdirSync(cwd);
  const id = own.write("Far away", exchange("first", "answer"), cwd);
  const command = ["import", "--agent", own.agent, ...there];
  expect(await host.json(command)).toMatchObject([{ id, state: "new", machine: "box", cwd }]);
  expect(await host.json([...command, "--all"])).toEqual({ imported: 1, skipped: 0, failed: 0 });

  const [{ session }] = await host.call("continuity.scan", { agent: own.agent, machine: "box" });
  expect(await host.call("sessions.get", { session })).toMatchObject({ cwd: far.place(cwd) });
  const talk = new Conversation(host, session, cwd);
  own.append(id, exchange("second", "more"));
  // The host sees the same id, but its copy is not the one that the session goes on in.
  expect(await own.importAll()).toEqual({ imported: 0, skipped: 1, failed: 0 });
  expect(JSON.parse((await talk.run("about")).text)).toMatchObject({
    session: id,
    env: { HOME: far.home },
  });
  expect((await said(talk)).slice(0, 5)).toEqual(["first", "answer", "second", "more", "about"]);
});
