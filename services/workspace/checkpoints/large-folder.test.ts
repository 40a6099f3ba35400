import { execSync } from "node:child_process";
import { appendFileSync, linkSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createScratch } from "../../../e2e/harness/scratch.ts";
import { FolderStore } from "#machine/checkpoints/folder-store.ts";
import { Workshop } from "./workshop.test-support.ts";

describe.runIf(process.platform === "linux")("a large folder", { timeout: 120_000 }, () => {
  const scratch = createScratch();
  const shop = new Workshop(scratch.root, scratch.env);
  const cwd = mkdtempSync(join(scratch.root, "large-"));
  const sh = (command) => execSync(command, { cwd, env: scratch.env, stdio: "pipe" });

  beforeAll(() => {
    sh("mkdir bulk");
    for (let index = 0; index < 5000; index++) writeFileSync(join(cwd, "bulk", `${index}`), "");
  });
  afterAll(() => rmSync(scratch.root, { recursive: true, maxRetries: 5 }));

  async function watched() {
    const store = new FolderStore(shop.git, new Workshop(scratch.root, {}).around.home, cwd);
    let since = 0;
    const capture = async (pace) => {
      const result = await store.capture(since, pace);
      since = result.number;
      return result;
    };
    await capture();
    return { store, capture };
  }

  test("a quick capture leaves nothing for a thorough one to find", async () => {
    const { store, capture } = await watched();
    const folder = fc.constantFrom("a", "b", "a/x", "b/x", "a/x/y");
    const command = fc.oneof(
      folder.map((path) => `mkdir -p ${path}; echo $$ >> ${path}/file`),
      folder.map((path) => `echo $$ >> ${path}/file`),
      folder.map((path) => `rm -r ${path}; mkdir ${path}`),
      folder.map((path) => `chmod 600 ${path}/file`),
      fc.tuple(folder, folder).map(([from, to]) => `mv ${from} ${to}`),
      fc.constant("mv a c; mv b a; mv c b"),
    );
    let changes = 0;
    const rounds = fc.array(fc.array(command, { minLength: 1, maxLength: 3 }), { maxLength: 4 });
    const property = fc.asyncProperty(rounds, async (all) => {
      for (const commands of all) {
        sh(`${commands.join("; ")}; true`);
        const quick = await capture({ hurry: true });
        expect(quick.isQuick).toBe(true);
        changes += quick.changes.length;
      }
      expect((await capture()).changes).toEqual([]);
    });
    await fc.assert(property, { seed: 3, numRuns: 30 });
    expect(changes).toBeGreaterThan(30);
    await store.erase();
  });

  test("after more events than the system keeps, it looks at everything", async () => {
    sh("mkdir -p calm");
    const { store, capture } = await watched();
    sh("touch bulk/* bulk/* bulk/* bulk/*; echo 1 > calm/file");
    const { isQuick, changes } = await capture({ hurry: true });
    expect(isQuick).toBe(false);
    expect(changes.map(({ path }) => path)).toEqual(["calm/file"]);
    await store.erase();
  });

  test("an edit that no watcher sees is still the user's", async () => {
    const session = shop.session(cwd);
    session.write({ "deep/linked": "1\n" });
    linkSync(join(cwd, "deep/linked"), join(scratch.root, "other name"));
    await session.take();
    await shop.checkpoints.recorder.inTurn(cwd, async () => {});
    appendFileSync(join(scratch.root, "other name"), "user\n");
    // Timestamps are coarse, so an edit just before a turn could be the turn's.
    await sleep(100);
    await session.turn(() => session.write({ made: "agent" }));
    expect(await session.states({ turn: 1 })).toEqual({ made: "clean" });
  });
});
