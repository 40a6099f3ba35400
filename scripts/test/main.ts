// npm test                 everything: installs, checks, builds and tests
// npm test -- FILTER...    only the test files whose paths match, and no checks
// npm run test:agents      the longer suite of the other real agents
// npm run test:soak        half an hour of work under random faults

import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "#contracts/errors.ts";
import { installAgents, mainAgents, optionalAgents } from "../../e2e/agents/real/pinned.ts";
import { isolated } from "../../e2e/harness/isolation.ts";
import { build } from "../../e2e/harness/paths.ts";
import {
  provideChromium,
  provideIsolation,
  provideMachineTools,
  provideNatsServer,
  provideNode24,
  provideSystemTools,
  provideTools,
} from "../../e2e/harness/provision.ts";
import { runStep } from "../check/steps.ts";
import { type Report, Tally } from "./tally.ts";

const { values, positionals: filters } = parseArgs({
  options: {
    apart: { type: "string" },
    name: { type: "string", short: "t" },
  },
  allowPositionals: true,
});
/** The project to run in place of the usual ones. */
const { apart } = values;
const tally = new Tally();

/** Goes on after a failure, as most tests can run without what is missing. */
async function provide(what: string, install: () => unknown): Promise<void> {
  try {
    await install();
  } catch (error) {
    console.error(messageOf(error));
    tally.fail(`installing ${what}`);
  }
}

async function runTests(projects: string[], { isolate = false, beside = false }): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "bosun-report-"));
  const file = join(folder, "report.json");
  const command = [
    "vitest",
    "run",
    ...filters,
    ...(values.name ? [`--testNamePattern=${values.name}`] : []),
    ...projects.map((name) => `--project=${name}`),
    "--reporter=default",
    "--reporter=json",
    `--outputFile.json=${file}`,
    ...(filters.length > 0 ? ["--passWithNoTests"] : []),
  ];
  const step = `${new Intl.ListFormat("en-GB").format(projects)} tests`;
  const succeeded = await runStep(step, isolate ? isolated(command) : command, { beside });
  const report = existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Report) : undefined;
  rmSync(folder, { recursive: true });
  tally.addRun(step, succeeded, report);
}

// These keep the cores busy while the set-up waits for downloads.
const checked =
  apart ||
  filters.length > 0 ||
  runStep("checks", ["tsx", "scripts/check/main.ts"], { beside: true });
const built =
  process.env.BOSUN_TEST_BUILD ||
  runStep("build", ["tsx", "scripts/build.ts", "--out", build], { beside: true });

await provide("nats-server", provideNatsServer);
await provide("Node 24", provideNode24);
await provide("Chromium", provideChromium);
await provide("system tools", provideSystemTools);
await provide("sshd, shells and PowerShell", provideMachineTools);
await provide("tools from conda-forge", provideTools);
await provide("the real agents", () =>
  installAgents(apart === "optional-agents" ? [...mainAgents, ...optionalAgents] : mainAgents),
);
const isolate = provideIsolation();
if (!isolate) console.warn("Tests run on this machine's network: namespaces need Linux and root.");

if (!(await checked)) tally.fail("checks");

if (await built) {
  process.env.BOSUN_TEST_BUILD = build;
  await Promise.all([
    runTests(apart ? [apart] : ["unit", "unit-alone", "e2e"], { isolate }),
    apart || runTests(["install"], { beside: true }),
  ]);
  if (tally.passed + tally.failed === 0) tally.fail("finding a test to run");
} else {
  tally.fail("build");
}

if (tally.failed > 0) console.log(`\nFailed: ${tally.faults.join(", ")}.`);
console.log(`\n${tally}`);
process.exitCode = tally.failed > 0 ? 1 : 0;
