import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { zipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import which from "which";
import { quotePosix } from "#machine/quote.ts";
import { openPrefix } from "../../services/machines/reach/local.ts";
import { posix } from "../../services/machines/reach/posix.ts";
import { ask } from "../../services/machines/reach/script.ts";
import { startNode } from "../../services/machines/reach/start-node.ts";
import { survey } from "../../services/machines/reach/survey.ts";
import { windows } from "../../services/machines/reach/windows.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { addMachine, createFarSide } from "../harness/machine.ts";
import { findPowerShell } from "../harness/programs.ts";
import { hasOwnAccounts, startSshd } from "../harness/sshd.ts";
import { stepsOf, tryOut } from "./checks.ts";

const published = new Map();
const mirror = createServer(({ url }, response) => {
  response.writeHead(published.has(url) ? 200 : 404).end(published.get(url));
}).listen(0, "127.0.0.1");
await once(mirror, "listening");
afterAll(() => mirror.close());

const host = sharedHost({
  env: { BOSUN_NODE_MIRROR: `http://127.0.0.1:${mirror.address().port}/` },
});
const powerShell = findPowerShell();
const awkward = '-it\'s ‘$HOME’ "ü" %PATH% `x` [1] & (ß)';
const check = async (machine) => stepsOf(await host.call("machines.test", { machine }));

function program(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  rmSync(file, { force: true });
  writeFileSync(file, `#!/bin/sh\n${text}\n`, { mode: 0o755 });
}

/** PowerShell under the name, and with the variables, that it has on Windows. */
function addPowerShell({ bin }) {
  const variables = "OS=Windows_NT PROCESSOR_ARCHITECTURE=AMD64 POWERSHELL_TELEMETRY_OPTOUT=1";
  program(join(bin, "powershell.exe"), `${variables} exec ${quotePosix(powerShell)} "$@"`);
}

/** Takes only the arguments that the real one documents, and complains as it does: in UTF-16. */
function addWsl(bin, enter) {
  const refusal = [..."There is no distribution with the supplied name."].join("\\000");
  const text = `[ "$1 $2 $3" = "-d Debian --exec" ] || { printf '${refusal}'; exit 1; }`;
  program(join(bin, "wsl.exe"), `${text}\nshift 3; exec ${enter.map(quotePosix).join(" ")} "$@"`);
}

describe.each([
  ["sh", posix],
  ["PowerShell", windows],
])("the start-up commands of %s", (name, dialect) => {
  test.skipIf(dialect === windows && !powerShell)(
    "take awkward paths, and carry any bytes",
    async () => {
      const far = createFarSide(host, name);
      if (dialect === windows) addPowerShell(far);
      const folder = join(far.root, awkward);
      const node = join(folder, "node.exe");
      mkdirSync(folder);
      symlinkSync(process.execPath, node);
      const door = await openPrefix(
        { command: far.enter, cwd: folder },
        { environment: {}, folders: [] },
        () => {},
      );

      expect((await survey(door, dialect, node)).system.node).toEqual({
        path: node,
        version: process.version,
      });
      expect(
        (await ask(door, dialect, (mark) => dialect.inspectFolder(mark, folder))).folder,
      ).toEqual(["open"]);
      const echo = `/* ${"é".repeat(100_000)} */ process.stdin.pipe(process.stdout)`;
      const bytes = randomBytes(2 ** 20);
      const stream = await startNode(door, dialect, node, echo);
      expect((await buffer(stream.end(bytes))).equals(bytes)).toBe(true);
    },
  );

  test("need no quoting, and fit on a line of cmd", () => {
    expect(dialect.command.join(" ")).toMatch(/^[\w .+/=-]{1,2000}$/);
  });
});

describe("over SSH", () => {
  const shells = ["bash", "zsh", "fish"].filter((shell) => which.sync(shell, { nothrow: true }));
  let box;
  beforeAll(async () => {
    const accounts = Object.fromEntries(shells.map((shell) => [shell, which.sync(shell)]));
    box = await startSshd(host, "box", { accounts });
  });

  test.skipIf(!hasOwnAccounts).each(shells)(
    "a chatty login shell of %s does no harm",
    async (user) => {
      mkdirSync(join(box.home, ".config", "fish"), { recursive: true });
      const marker = join(box.home, `${user}-ran`);
      const file = { bash: ".bashrc", zsh: ".zshenv", fish: ".config/fish/config.fish" }[user];
      writeFileSync(
        join(box.home, file),
        `printf 'Welcome\\n\\377no newline'; echo oops >&2; touch ${marker}\n`,
      );
      expect((await tryOut(host, user, { route: { ...box.route, user } })).failed).toBeUndefined();
      expect(existsSync(marker)).toBe(true);
    },
  );

  test.skipIf(!powerShell)(
    "Windows runs Bosun through PowerShell, and takes only its own paths",
    async () => {
      const route = { ...box.route, runtime: "windows" };
      expect((await tryOut(host, "pc", { route })).shell.hint).toContain("runs Windows");
      addPowerShell(box);
      symlinkSync(process.execPath, join(box.bin, "node.exe"));
      await host.call("machines.add", { machine: "pc", route });
      const { shell, node, failed } = await check("pc");
      expect([shell.detail, failed]).toEqual(["PowerShell on Windows x64", undefined]);
      expect(node.detail).toContain("node.exe");
      const posixPath = host.call("machines.resolveFolder", { machine: "pc", path: "/home/ann" });
      await expect(posixPath).rejects.toThrow("takes whole Windows paths");
    },
  );

  test("WSL is entered by name, behind SSH and on the host", async () => {
    const inside = createFarSide(host, "debian");
    for (const { bin } of [box, host.scratch]) addWsl(bin, inside.enter);
    for (const route of [{ ...box.route, runtime: "wsl" }, { kind: "wsl" }]) {
      const found = await tryOut(host, "wsl", { route: { ...route, distribution: "Debian" } });
      expect(found.folder).toMatchObject({ status: "passed", detail: inside.home });
      const other = await tryOut(host, "wsl", { route: { ...route, distribution: "Ubuntu" } });
      expect(other.shell.detail).toContain("no distribution with the supplied name");
    }
  });
});

describe("a command prefix", () => {
  test.skipIf(!hasOwnAccounts)(
    "runs through bubblewrap, and maps the folder of devcontainer.json",
    async () => {
      const far = createFarSide(host, "container");
      const project = join(host.folder(), "my app");
      mkdirSync(join(project, ".devcontainer"), { recursive: true });
      writeFileSync(join(project, "note.txt"), "seen from inside");
      writeFileSync(
        join(project, ".devcontainer", "devcontainer.json"),
        `\ufeff{ // https://example.org\r\n "workspaceFolder": "/mnt/\${localWorkspaceFolderBasename}", /* , */
        "workspaceMount": "source=\${localWorkspaceFolder},target=\${containerWorkspaceFolder},type=bind", }`,
      );
      const mounts = [
        "--dev-bind",
        "/",
        "/",
        "--tmpfs",
        "/mnt",
        "--bind",
        project,
        "/mnt/my app",
        "--tmpfs",
        project,
      ];
      const prefix = [which.sync("bwrap"), ...mounts, ...far.enter];
      await host.json(["machines", "add", "container", "--devcontainer", project, "--", ...prefix]);

      const { path } = await host.call("machines.resolveFolder", {
        machine: "container",
        path: project,
      });
      expect(path).toBe("/mnt/my app");
      const { stdout } = await host.cli([
        "call",
        "files.list",
        JSON.stringify({ cwd: far.place(path) }),
      ]);
      expect(stdout).toContain("note.txt");
    },
  );

  test("of devcontainer exec finds its own mounts", async () => {
    const top = host.folder("top");
    for (const name of [".git", "web"]) mkdirSync(join(top, name));
    const mounts = [
      "type=volume,source=cache,target=/cache",
      { type: "bind", source: "${localEnv:HOME}/x", target: "/x" },
    ];
    writeFileSync(join(top, "web", ".devcontainer.json"), JSON.stringify({ mounts }));
    const prefix = ["devcontainer", "exec", "--workspace-folder", "."];
    const added = await host.json(["machines", "add", "dev", "--no-test", "--", ...prefix], {
      cwd: join(top, "web"),
    });
    const inside = `/workspaces/${basename(top)}`;
    expect(added).toMatchObject({ folder: `${inside}/web`, route: { command: prefix } });
    expect(added.route.mounts).toEqual([
      { host: top, machine: inside },
      { host: join(host.scratch.home, "x"), machine: "/x" },
    ]);
  });

  test("says what is wrong with it", async () => {
    const tried = (...command) => tryOut(host, "bad", { route: { kind: "prefix", command } });
    expect((await tried("dokker", "exec")).reachable.detail).toBe(
      "There is no program dokker on the host.",
    );
    expect((await tried("sh", "-c", "echo No such container >&2; exit 1")).shell.detail).toContain(
      "No such container",
    );
    expect((await tried("sh", "-c", 'exec "$0" </dev/null')).shell.hint).toContain("exec -i");
    const asTerminal =
      '"$0" | node -e "process.stdin.on(\'data\', (bytes) => process.stdout.write(String(bytes)))"';
    expect((await tried("sh", "-c", asTerminal)).shell.detail).toContain("Bytes are changed");
  });
});

describe("Node", () => {
  const runNode = `exec ${quotePosix(process.execPath)} "$@"`;

  function publish(name, bytes, listed = bytes) {
    published.set(`/latest-v24.x/${name}`, bytes);
    const sum = createHash("sha256").update(listed).digest("hex");
    published.set(
      "/latest-v24.x/SHASUMS256.txt",
      `${"0".repeat(64)}  node-v24.1.0-aix-ppc64.tar.gz\n${sum}  ${name}\n`,
    );
  }

  test("one that only the login shell knows is found, and a chosen one is never replaced", async () => {
    const far = await addMachine(host, "nvm");
    program(join(far.bin, "node"), "echo v18.20.0");
    expect((await check("nvm")).node).toMatchObject({
      fix: "installNode",
      detail: expect.stringContaining("v18.20.0"),
    });

    program(join(far.home, "nvm", "node"), runNode);
    writeFileSync(join(far.home, ".profile"), 'echo hello; PATH="$HOME/nvm:$PATH"');
    const route = { kind: "prefix", command: far.enter };
    expect((await tryOut(host, "nvm", { route })).node.detail).toContain(process.execPath);
    expect((await tryOut(host, "nvm", { route, node: "/no/node" })).node).toMatchObject({
      status: "failed",
    });
  });

  test("is installed after one confirmation, and only if it matches its checksum", async () => {
    const far = await addMachine(host, "bare");
    rmSync(join(far.bin, "node"));
    const release = `node-v24.1.0-${process.platform}-${process.arch}`;
    const staged = host.folder();
    program(join(staged, release, "bin", "node"), runNode);
    const archive = execFileSync("tar", ["-czf", "-", release], { cwd: staged });
    const install = (...flags) => host.cli(["machines", "install-node", "bare", ...flags]);

    expect((await install()).status).toBe(2);
    publish(`${release}.tar.gz`, archive, "something else");
    expect((await install("--yes")).stderr).toContain("does not match its checksum");
    publish(`${release}.tar.gz`, archive.subarray(0, 50));
    expect((await install("--yes")).stderr).toContain("was not installed");
    expect(readdirSync(join(far.home, ".bosun"))).toEqual([]);

    publish(`${release}.tar.gz`, archive);
    expect((await install("--yes")).status).toBe(0);
    const { node, failed } = await check("bare");
    expect([node.detail, failed]).toEqual([
      expect.stringContaining(".bosun/node/bin/node"),
      undefined,
    ]);
  });

  test.skipIf(!powerShell)("is unpacked by PowerShell", async () => {
    const box = await startSshd(host, "bare-pc");
    addPowerShell(box);
    await host.call("machines.add", {
      machine: "bare-pc",
      route: { ...box.route, runtime: "windows" },
    });
    const executable = { os: 3, attrs: 0o100755 << 16 };
    const filler = randomBytes(3 * 2 ** 20);
    const files = {
      "node.exe": [Buffer.from(`#!/bin/sh\n${runNode}`), executable],
      filler: [filler, { level: 0 }],
    };
    publish("node-v24.1.0-win-x64.zip", zipSync({ "node-v24.1.0-win-x64": files }));
    const { path } = await host.call("machines.installNode", { machine: "bare-pc" });
    expect(path).toBe(join(box.home, ".bosun", "node", "node.exe"));
    expect(readFileSync(join(dirname(path), "filler")).equals(filler)).toBe(true);
  });
});
