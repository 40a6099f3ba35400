import { cpSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createHost } from "../harness/fixtures.ts";
import { Host, type Status } from "../harness/host.ts";
import { findNode24, noNode24 } from "../harness/programs.ts";
import { accountWith, expectInstallToWork, timeout } from "./installed.ts";
import { npm, output } from "./npm.ts";
import { barePage, copyRepository } from "./repository.ts";

const root = mkdtempSync(join(tmpdir(), "bosun-install-"));
const repository = join(root, "repository");
const clone = join(root, "a clone");

let inClone: Host;
let firstStart: string;
let tarball: string;

beforeAll(async () => {
  copyRepository(repository);
  output("git", ["clone", "--quiet", repository, clone]);
  const program = join(clone, "dist", "bosun.js");
  inClone = new Host({ ...(await accountWith(process.execPath)), program });
  firstStart = await npm(inClone.scratch, clone, "start");
  const packed = await npm(inClone.scratch, clone, "pack", "--json", `--pack-destination=${root}`);
  tarball = join(root, JSON.parse(packed)[0].filename);
}, timeout);

afterAll(async () => {
  await inClone?.dispose();
  rmSync(root, { recursive: true, force: true });
});

/** The first start proved the bundlers, so this build has no app and takes its programs from that one. */
function changeThePage(): void {
  const programs = join(root, "programs");
  const cacheDraft = /\.\d+\.cache$/;
  for (const name of readdirSync(join(clone, "dist")))
    if (/\.(c?js|cache)$/.test(name) && !cacheDraft.test(name))
      cpSync(join(clone, "dist", name), join(programs, name));
  const changes = {
    ...barePage("Changed"),
    "scripts/build/plugins.ts": "export const bundlePlugins = () => [];",
    "scripts/build/programs.ts": `import { cpSync } from "node:fs";
      export function bundlePrograms(out) {
        cpSync(${JSON.stringify(programs)}, out, { recursive: true });
        return [];
      }`,
  };
  for (const [path, text] of Object.entries(changes)) writeFileSync(join(clone, path), text);
}

describe("npm start", { timeout }, () => {
  test("on a fresh clone installs, builds, starts, and gives a link that signs in", async () => {
    const link = new URL(/http:\/\/localhost\S+/.exec(firstStart)?.[0] ?? "");
    inClone.url = link.origin;
    const code = link.hash.replace("#code=", "");
    expect(await inClone.call("gateway.signIn", { code })).toEqual({ key: expect.any(String) });
    expect(output("git", ["status", "--porcelain"], clone)).toBe("");
  });

  test("builds nothing, and restarts nothing, when nothing has changed", async () => {
    const builtAt = () => statSync(join(clone, "dist", "bosun.js")).mtimeMs;
    const before: [number, Status] = [builtAt(), await inClone.status()];
    await npm(inClone.scratch, clone, "start");
    expect([builtAt(), await inClone.status()]).toEqual(before);
  });

  test("after a change builds again, and moves the host to the new build with its keeper", async () => {
    const [keeper, gateway] = await inClone.pids("keeper", "gateway");
    changeThePage();
    await npm(inClone.scratch, clone, "start");
    expect(await inClone.pids("keeper")).toEqual([keeper]);
    expect(await inClone.pids("gateway")).not.toEqual([gateway]);
    expect(await (await fetch((await inClone.status()).url)).text()).toContain("Changed");
  });
});

test("the package holds the build and its licences, and no source or code cache", () => {
  const files = output("tar", ["-tzf", tarball]).split("\n");
  expect(readdirSync(join(clone, "dist"))).toContainEqual(expect.stringMatching(/\.cache$/));
  expect(files.filter((file) => /\.(ts|cache)$/.test(file))).toEqual([]);
  expect(files).toContain("package/LICENSE");
  const licences = output("tar", ["-xzOf", tarball, "package/dist/THIRD-PARTY-LICENSES.txt"]);
  for (const name of ["fastify", "commander", "@vue/runtime-core", "@fontsource-variable/inter"]) {
    expect(licences).toMatch(new RegExp(`^${name} \\d`, "m"));
  }
});

test.for([
  { scope: "local", runtime: "this Node" },
  { scope: "global", runtime: "Node 24" },
] as const)(
  "a $scope install from npm pack runs a turn on $runtime",
  { timeout },
  async ({ scope, runtime }, { skip }) => {
    const node = runtime === "Node 24" ? findNode24() : process.execPath;
    if (!node) return skip(noNode24);
    await expectInstallToWork(createHost(await accountWith(node)), tarball, scope);
  },
);
