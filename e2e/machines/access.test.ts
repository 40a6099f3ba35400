import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { about } from "../agents/stand-ins.ts";
import { Conversation } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { ended, readProc } from "../harness/processes.ts";
import { addSshMachine } from "../harness/sshd.ts";
import { eventually } from "../harness/waiting.ts";
import { clientOf } from "../host-tools/client.ts";
import { addResource, createVault, findLeaks } from "../vault/vault.ts";

const host = sharedHost({ env: { BOSUN_LOG: "trace" } });
const token = "made-up-token-for-far-away";
let far, agent, session, proof, resource;

/** A session over there, and a client that holds its token. */
async function startAgent() {
  const started = await Conversation.start(host, "say ok", { cwd: far.place() });
  return [await clientOf(new Conversation(host, started.session, far.project)), started.session];
}

beforeAll(async () => {
  far = await addSshMachine(host);
  [agent, session] = await startAgent();
  proof = await createVault(host);
  resource = await addResource(host, proof, "Deploy", { token }, { access: "policy" });
});

describe("the host's files", () => {
  const read = (path, more, client = agent) =>
    client.call("bosun_read", { operation: "hostFiles.read", input: { path, ...more } });
  const list = async (path) =>
    (await agent.call("bosun_read", { operation: "hostFiles.list", input: { path } })).entries;
  const refused = { code: "forbidden" };

  test("are read only where granted, by that session, until revoked", async () => {
    const root = host.folder("shared");
    const notes = join(root, "-my notes é");
    mkdirSync(notes);
    const [file, other] = [join(notes, "a.txt"), `${notes}-other`];
    writeFileSync(file, "ab青梅");
    writeFileSync(other, "not shared");
    symlinkSync(root, join(notes, "out"));
    execFileSync("mkfifo", [join(notes, "pipe")]);
    await expect(read(file)).rejects.toMatchObject(refused);
    await expect(agent.act("hostFiles.grant", { path: root })).rejects.toThrow("no operation");

    const grants = await host.json(["host-files", "grant", session, notes]);
    expect(grants).toEqual([{ path: notes, kind: "folder" }]);
    expect(await list()).toEqual(grants);
    expect((await list(notes)).map(({ kind }) => kind)).toEqual(["file", "link", "other"]);
    expect(await read(file, { bytes: 6 })).toEqual({ size: 8, text: "ab青", next: 5 });
    expect(await read(file, { offset: 5 })).toEqual({ size: 8, text: "梅" });
    await expect(read(join(notes, "pipe"))).rejects.toMatchObject({ code: "invalid" });
    await expect(read(join(notes, "none"))).rejects.toMatchObject({ code: "not_found" });
    const outside = [
      other,
      `${notes}/../none`,
      `${notes}/out/none`,
      `${notes}/out/-my notes é-other`,
      "a.txt",
    ];
    for (const path of outside) await expect(read(path), path).rejects.toMatchObject(refused);
    await expect(list(join(notes, "out"))).rejects.toMatchObject(refused);
    await expect(read(file, {}, (await startAgent())[0])).rejects.toMatchObject(refused);

    // A link that takes the granted folder's place grants nothing.
    renameSync(notes, join(root, "moved"));
    symlinkSync(join(root, "moved"), notes);
    await expect(read(file)).rejects.toMatchObject(refused);
    expect(await host.json(["host-files", "revoke", session, notes])).toEqual([]);

    await host.call("hostFiles.grant", { session, path: other });
    expect((await read(other)).text).toBe("not shared");
    await host.call("hostFiles.revoke", { session, path: other });
    await expect(read(other)).rejects.toMatchObject(refused);
  });

  test("never include Bosun's own secrets, even when the folder around them is granted", async () => {
    const { data } = host.scratch;
    await host.call("hostFiles.grant", { session, path: data });
    const names = (await list(data)).map(({ path }) => path);
    for (const name of ["api-token", "private", "private/vault.db"]) {
      const path = join(data, name);
      expect(existsSync(path) && !names.includes(path)).toBe(true);
      await expect(read(path)).rejects.toMatchObject(refused);
      await expect(host.call("hostFiles.grant", { session, path })).rejects.toMatchObject(refused);
    }
  });
});

test("an agent's key from the vault goes only to the machine that it was approved for", async () => {
  const whose = { agent: "fault", profile: "keyed" };
  const value = "made-up-key-of-the-provider";
  const key = await addResource(host, proof, "Provider", { token: value });
  await host.call("agents.saveProfile", whose);
  await host.call("agents.vaultKeys", { ...whose, add: "MY_KEY" });
  const approveFor = async (machine) => {
    const { launch } = await host.call("agents.launch", { ...whose, machine });
    await host.call("vault.allowAgentKey", {
      proof,
      ...whose,
      resource: key,
      field: "token",
      variable: "MY_KEY",
      launch,
    });
  };
  await approveFor(undefined);
  await expect(about(host, { ...whose, cwd: far.place() })).rejects.toThrow(
    "since MY_KEY was approved",
  );
  await approveFor("box");
  expect((await about(host, { ...whose, cwd: far.place() })).env.MY_KEY).toBe(value);
});

describe("a vault run", () => {
  function ask(name, code, client = agent) {
    if (code) writeFileSync(join(far.project, name), code);
    const env = { TOKEN: { resource, field: "token" } };
    return client.call("vault_run_with_secrets", {
      program: "/bin/sh",
      args: [name],
      purpose: "Deploy",
      env,
    });
  }
  const resultOf = (request) => host.call("secrets.status", { request, wait: 40 });
  const linesOf = (name) =>
    existsSync(join(far.project, name))
      ? readFileSync(join(far.project, name), "utf8").match(/.+\n/g)
      : undefined;

  async function reviewed({ request }) {
    const review = await host.call("secrets.review", { proof, request });
    await sleep(review.waitMilliseconds + 20);
    const approve = (grant) =>
      host.call("secrets.approve", { proof, request, digest: review.digest, grant });
    return { ...review, approve };
  }

  test("takes place there, leaves no trace of the secret, and is not repeated after a cut", async () => {
    const [quick, changed, slow] = await Promise.all(
      [
        ask(
          "quick.sh",
          'echo "$TOKEN ${#TOKEN}"; tr "\\0" "\\n" < /proc/$PPID/environ | grep ^HOME=',
        ),
        ask("changed.sh", "true"),
        ask("slow.sh", "echo $$ >> runs; exec sleep 600"),
      ].map(async (asked) => reviewed(await asked)),
    );
    expect(quick.action).toMatchObject({ cwd: far.project, machine: { name: "box" } });
    expect(JSON.stringify(await host.json(["requests"]))).toContain("On box, run /bin/sh quick.sh");
    await quick.approve({ scope: "project", minutes: 5 });
    const { stdout, ...result } = await resultOf(quick.id);
    expect(result).toMatchObject({ status: "completed", exitCode: 0 });
    expect(stdout).toContain(` ${token.length}\nHOME=${far.home}`);
    expect(stdout).not.toContain(token);

    writeFileSync(join(far.project, "changed.sh"), "touch ran");
    expect((await changed.approve()).error).toContain("Nothing was run");

    await slow.approve();
    const pid = Number((await eventually("it to run", () => linesOf("runs")))[0]);
    expect(readProc(pid, "environ")).toContain(token);
    const commandLines = readdirSync("/proc").map((each) => readProc(Number(each), "cmdline"));
    expect(commandLines.join()).not.toContain(token);
    // The machine's folders lie in the host's.
    expect(findLeaks(host.scratch.root, [token])).toEqual([]);

    far.wire.cut();
    expect(await resultOf(slow.id)).toMatchObject({ status: "failed", unknown: true });
    await ended(pid);
    far.wire.mend();
    await host.call("links.connect", { machine: "box" });
    expect((await resultOf((await ask("quick.sh")).request)).status).toBe("completed");
    expect(linesOf("runs")).toHaveLength(1);
    expect(findLeaks(host.scratch.root, [token])).toEqual([]);
  });

  test("can be stopped, and neither a grant nor an approval follows a name that leads elsewhere", async () => {
    const [client] = await startAgent();
    const [waiting, stopped] = await Promise.all(
      [ask("changed.sh", "", client), ask("stop.sh", "echo $$ > pid; exec sleep 600", client)].map(
        async (asked) => reviewed(await asked),
      ),
    );
    await stopped.approve();
    const pid = Number((await eventually("it to run", () => linesOf("pid")))[0]);
    expect((await client.call("vault_cancel_request", { request: stopped.id })).status).toBe(
      "cancelled",
    );
    await ended(pid);

    await host.call("machines.change", {
      machine: "box",
      route: { kind: "prefix", command: far.enter },
    });
    expect((await waiting.approve()).error).toContain("The settings of box have changed");
    expect(existsSync(join(far.project, "ran"))).toBe(false);
    expect((await ask("quick.sh", "", client)).status).toBe("pending");
  });
});
