import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Plugin, build } from "rolldown";
import { isService, services } from "#contracts/callers.ts";
import manifest from "#package" with { type: "json" };
import { leanContracts } from "./lean-contracts.ts";
import { seldomUsed } from "./seldom-used.ts";
import { root } from "./sources.ts";

/** By the name of the file that each becomes. They find each other by lying side by side. */
const programs: Record<string, string> = {
  bosun: "cli/main.ts",
  supervisor: "supervisor/main.ts",
  updater: "supervisor/update/main.ts",
  keeper: "machine/keeper/main.ts",
  terminal: "machine/terminal/main.ts",
  "static-server": "machine/dev-servers/static/main.ts",
  outpost: "services/workspace/outpost/main.ts",
  "demo-agent": "services/sessions/agents/demo/main.ts",
  ...Object.fromEntries(services.map((name) => [name, `services/${name}/main.ts`])),
};

/** Optional: `ws` and `ssh2` look for these, and do without. */
const speedUps = ["bufferutil", "utf-8-validate", "cpu-features", /sshcrypto\.node$/];

/** What stands in for the native packages in the outpost, which runs on any platform. */
const portable: Record<string, string> = {
  "better-sqlite3": join(root, "machine/outpost/sqlite.ts"),
  "@vscode/ripgrep": join(root, "machine/outpost/ripgrep.ts"),
};

/** Runs a `.constant.ts` file now, so that a program gets its values without its imports. */
export const constants: Plugin = {
  name: "constants",
  load: {
    filter: { id: /\.constant\.ts$/ },
    async handler(id) {
      const values = Object.entries((await import(pathToFileURL(id).href)) as object);
      return values
        .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
        .join("\n");
    },
  },
};

const oneFile = {
  format: "cjs",
  strict: true,
  // One file, so that an update cannot take a part away from a process that is running.
  // What is imported with `import()` still runs only then.
  codeSplitting: false,
  dynamicImportInCjs: false,
  // V8 keeps the source, at two bytes a character if any needs that.
  charset: "ascii",
  comments: false,
} as const;

/** Halves the source that a service holds. Its stack traces still name each function. */
const keepingNames = {
  mangle: { keepNames: true },
  compress: { keepNames: { function: true, class: true } },
};

/** Bundles each program on its own, and returns the paths of all modules that went in. */
export async function bundlePrograms(out: string): Promise<string[]> {
  const bundles = Object.entries(programs).map(([name, entry]) => bundleProgram(out, name, entry));
  bundles.push(bundleOpenTelemetry(out));
  const wasm = "node-sqlite3-wasm.wasm";
  const beside = new URL(wasm, import.meta.resolve("node-sqlite3-wasm"));
  copyFileSync(fileURLToPath(beside), join(out, wasm));
  await bundlePorter(out);
  return (await Promise.all(bundles)).flat();
}

/** It is sent as text at the start of every link, so it has no starter. */
async function bundlePorter(out: string): Promise<void> {
  await build({
    cwd: root,
    input: "machine/outpost/porter.ts",
    platform: "node",
    output: { file: join(out, "porter.cjs"), format: "cjs", charset: "ascii", minify: true },
  });
}

/** Apart from `trace`, which would otherwise hold megabytes of source that it seldom needs. */
async function bundleOpenTelemetry(out: string): Promise<string[]> {
  const { output } = await build({
    cwd: root,
    input: "services/trace/telemetry/export/sdk.ts",
    platform: "node",
    checks: { bundlerTimings: false },
    output: { ...oneFile, file: join(out, "opentelemetry.cjs") },
  });
  return output[0].moduleIds;
}

async function bundleProgram(out: string, name: string, entry: string): Promise<string[]> {
  const replaced = name === "outpost" ? portable : {};
  const native = Object.keys(manifest.dependencies).filter((each) => !(each in replaced));
  const { output } = await build({
    cwd: root,
    input: entry,
    platform: "node",
    // The CommonJS build of jsonc-parser hides its imports from a bundler.
    resolve: { alias: { ...replaced, "jsonc-parser$": "jsonc-parser/lib/esm/main.js" } },
    external: [...native, ...speedUps],
    plugins: [constants, leanContracts, seldomUsed],
    checks: { bundlerTimings: false },
    onLog: (level, log, report) => report(log.code === "UNRESOLVED_IMPORT" ? "error" : level, log),
    output: {
      ...oneFile,
      dir: out,
      entryFileNames: `${name}.[hash].cjs`,
      // If the starter added these, each process would hold its source twice.
      postBanner: "(function (exports, require, module, __filename, __dirname) {",
      postFooter: "})",
      minify: isService(name) ? keepingNames : "dce-only",
    },
  });
  const [{ fileName, moduleIds }] = output;

  await build({
    cwd: root,
    input: "scripts/build/starter.ts",
    platform: "node",
    // An old Node must be able to parse it, to be told that it is too old.
    transform: { target: "es2019", define: { BUNDLE: JSON.stringify(fileName) } },
    output: {
      dir: out,
      entryFileNames: `${name}.js`,
      format: "cjs",
      banner: "#!/usr/bin/env node",
    },
  });
  return moduleIds;
}
