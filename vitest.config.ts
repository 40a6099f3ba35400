import { defaultExclude, defineConfig } from "vitest/config";

const exclude = [...defaultExclude, ".cache/**", "dist/**"];

/** Each of these gets a worker to itself. */
const alone = [
  // They replace modules with `vi.mock`.
  "machine/watch.test.ts",
  "runtime/data/data.test.ts",
  "services/vault/keys/time.test.ts",
  "services/workspace/checkpoints/full-disk.test.ts",
  "web/src/offline/copy.test.ts",
  // They start Git hundreds of times, which costs more the larger a worker has grown.
  "machine/project/without-ripgrep.test.ts",
  "services/workspace/checkpoints/properties.test.ts",
  "services/workspace/git/settings.test.ts",
];

/** Limits for a test that hangs. Nothing should come near them, even on a busy machine. */
const realProcesses = {
  globalSetup: ["e2e/harness/global-setup.ts"],
  // Their state is in the processes that they start, so the harness is loaded once for each worker.
  isolate: false,
  unstubEnvs: true,
  testTimeout: 180_000,
  hookTimeout: 180_000,
};

export default defineConfig({
  test: {
    // Each file runs a dozen processes or more, and a container may see cores that it cannot use.
    maxWorkers: 3,
    projects: [
      {
        test: {
          name: "unit",
          include: ["**/*.test.ts"],
          exclude: [...exclude, "e2e/**", ...alone],
          // Else most of their time goes to starting workers and loading the same modules.
          isolate: false,
          setupFiles: ["e2e/harness/shared-worker.ts"],
          unstubEnvs: true,
          unstubGlobals: true,
          restoreMocks: true,
          testTimeout: 30_000,
        },
      },
      { test: { name: "unit-alone", include: alone, testTimeout: 30_000 } },
      {
        test: {
          name: "e2e",
          include: ["e2e/**/*.test.ts"],
          exclude: [...exclude, "e2e/install/**", "e2e/soak/**", "e2e/agents/real/optional/**"],
          ...realProcesses,
        },
      },
      // Apart, because these alone need the network.
      { test: { name: "install", include: ["e2e/install/**/*.test.ts"], ...realProcesses } },
      {
        test: {
          name: "soak",
          include: ["e2e/soak/**/*.test.ts", "e2e/access/odd-inputs.test.ts"],
          env: { BOSUN_TEST_RUNS: "Infinity" },
          fileParallelism: false,
          ...realProcesses,
        },
      },
      {
        test: {
          name: "optional-agents",
          include: ["e2e/agents/real/optional/**/*.test.ts"],
          ...realProcesses,
        },
      },
    ],
  },
});
