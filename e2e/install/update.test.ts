import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { thisPlatform } from "#machine/updates/releases.ts";
import manifest from "#package";
import { layOut } from "../../scripts/archive/layout.ts";
import { installNatives } from "../../scripts/archive/natives.ts";
import { fetchNode } from "../../scripts/archive/node.ts";
import { type Change, diesOnceReady, list, prepend, renumber } from "../desktop/packages.ts";
import { serveRelease } from "../desktop/release-server.ts";
import { Conversation } from "../harness/conversation.ts";
import { createHost } from "../harness/fixtures.ts";
import type { Host } from "../harness/host.ts";
import { build, checkout } from "../harness/paths.ts";
import { accountWith, timeout } from "./installed.ts";
import { npm, output, succeed } from "./npm.ts";
import { prebuildFor } from "./prebuilds.ts";

function packFor(host: Host, version: string, dependencies: object, change?: Change): string {
  const parent = host.folder();
  const dist = join(parent, "package", "dist");
  cpSync(build, dist, { recursive: true, filter: (path) => !/(\.cache|web)$/.test(path) });
  writeFileSync(
    join(dirname(dist), "package.json"),
    JSON.stringify({ ...manifest, version, dependencies }),
  );
  renumber(dist, version);
  change?.(dist);
  output(
    "tar",
    ["--use-compress-program=gzip -1", "-cf", `bosun-${version}.tgz`, "package"],
    parent,
  );
  return list(join(parent, `bosun-${version}.tgz`));
}

test(
  "a global npm package goes back from a bad version and on to a good one, mid-turn",
  { timeout },
  async () => {
    const account = await accountWith(process.execPath);
    const installer = createHost(account);
    const prefix = installer.folder("install here");
    await npm(
      installer.scratch,
      prefix,
      "install",
      "--global",
      `--prefix=${prefix}`,
      packFor(installer, manifest.version, {}),
    );
    // The first two versions borrow the native packages. Only the last has npm bring its own.
    for (const folder of [prefix, join(prefix, "lib", "node_modules", "bosun")])
      symlinkSync(join(checkout, "node_modules"), join(folder, "node_modules"));
    const host = await createHost({ ...account, program: join(prefix, "bin", "bosun") }).up();
    await host.addFaultAgent();
    const conversation = await Conversation.start(host, "flow done");
    await conversation.heard("w3 ");

    const bad = packFor(host, "8.0.0", {}, (dist) => prepend(dist, "vault", diesOnceReady));
    expect((await host.cli(["update", bad])).stderr).toContain(`went back to ${manifest.version}`);
    expect(await host.json(["about"])).toMatchObject({
      version: manifest.version,
      installation: "npm",
    });
    const good = packFor(host, "9.0.0", manifest.dependencies);
    expect(await host.json(["update", good])).toMatchObject({ to: "9.0.0" });
    expect(await host.json(["about"])).toMatchObject({ version: "9.0.0", installation: "npm" });
    expect(readdirSync(join(prefix, "lib", "node_modules"))).toEqual(["bosun"]);
    expect(readdirSync(join(prefix, "lib", "node_modules", "bosun", "node_modules"))).toEqual(
      expect.arrayContaining(["better-sqlite3", "node-pty", "sodium-native"]),
    );

    conversation.open("done");
    expect(await conversation.result()).toMatchObject({
      status: "completed",
      text: conversation.flowed("done"),
    });
  },
);

test("an archive's parts run a turn with no Node on the PATH", { timeout }, async () => {
  const host = createHost();
  const [release, scratch] = [host.folder(), host.folder()];
  // A stand-in for the makers' release, which holds this Node.
  const name = `node-${process.version}-${thisPlatform}`;
  mkdirSync(join(release, name, "bin"), { recursive: true });
  symlinkSync(process.execPath, join(release, name, "bin", "node"));
  output("tar", ["-czf", `${name}.tar.gz`, name], release);
  list(join(release, `${name}.tar.gz`), "SHASUMS256.txt");
  const { url } = await serveRelease(release);
  for (const [variable, value] of Object.entries(await prebuildFor(process.execPath)))
    vi.stubEnv(variable, value);

  const folder = layOut(scratch, build, manifest.version, thisPlatform);
  installNatives(
    folder,
    thisPlatform,
    await fetchNode(url, thisPlatform, scratch, join(folder, "node")),
  );
  const { bin, project: cwd, env } = host.scratch;
  rmSync(join(bin, "node"));
  symlinkSync(join(scratch, "bosun", "bosun"), join(bin, "bosun"));
  const json = async (...args: string[]) =>
    JSON.parse(await succeed("bosun", [...args, "--json"], { cwd, env }));

  await json("up", "--port", "0");
  expect(await json("about")).toMatchObject({ installation: "archive" });
  expect(await json("run", "--agent", "demo", "--permissions", "auto", "hello")).toMatchObject({
    status: "completed",
  });
});
