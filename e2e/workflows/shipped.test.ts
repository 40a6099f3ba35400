import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sharedHost } from "../harness/fixtures.ts";
import { checkout } from "../harness/paths.ts";
import { Repository } from "../harness/repository.ts";
import { Flow, sh, statusesOf } from "./flows.ts";

// "Build a feature" runs on a real agent, in agents/real/studio.test.ts.
const host = sharedHost();

/** Its test command fails only the second time. */
async function start(name: string, inputs = {}): Promise<Flow> {
  const file = join(checkout, "web/src/features/workflows/shipped", `${name}.yaml`);
  const tests = sh('echo >> "$1"; [ $(wc -l < "$1") -ne 2 ]', join(host.folder(), "count"));
  const source = readFileSync(file, "utf8").replaceAll("[npm, test]", () => JSON.stringify(tests));
  const { path } = Repository.create(host.scratch, { "a.txt": "a" });
  return Flow.start(host, path, [], { source, inputs: { agent: "fault", ...inputs } });
}

test("Fix a bug fixes what its new test shows, and asks nobody", async () => {
  const result = await (await start("fix-a-bug", { bug: "It is wrong" })).result();
  expect([result.status, statusesOf(result)]).toMatchObject([
    "completed",
    { prove: "failed", fix: "completed", verify: "completed", unproven: "skipped" },
  ]);
});

test("Review a branch fixes only once that is approved", async () => {
  const flow = await start("review-a-branch");
  const request = await flow.request("choose");
  expect(await flow.step("fix")).toEqual([]);
  await host.call("workflows.answer", { request, allow: true });
  expect(new Set(Object.values(statusesOf(await flow.result())))).toEqual(new Set(["completed"]));
});
