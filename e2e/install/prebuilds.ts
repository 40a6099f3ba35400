import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { dependencies } from "#package";
import { cache, checkout } from "../harness/paths.ts";
import { output, succeed } from "./npm.ts";

const folder = join(cache, "prebuilds");
const installed = join(checkout, "node_modules", "better-sqlite3");
const binary = join("build", "Release", "better_sqlite3.node");

/**
 * Makes better-sqlite3's installer find a ready-made binary for that Node, as it finds one online
 * on most computers. Compiling takes over a minute, so it is done once for each Node and kept.
 * Returns the variable that points the installer at it.
 */
export async function prebuildFor(node: string): Promise<Record<string, string>> {
  const abi = output(node, ["-p", "process.versions.modules"]);
  const target = `node-v${abi}-${process.platform}-${process.arch}`;
  const archive = join(
    folder,
    `better-sqlite3-v${dependencies["better-sqlite3"]}-${target}.tar.gz`,
  );

  if (!existsSync(archive)) {
    mkdirSync(folder, { recursive: true });
    const scratch = mkdtempSync(join(folder, "draft-"));
    try {
      const built = abi === process.versions.modules ? installed : await compile(node, scratch);
      output("tar", ["-czf", join(scratch, "archive"), "-C", built, binary]);
      renameSync(join(scratch, "archive"), archive);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
  return { npm_config_better_sqlite3_local_prebuilds: folder };
}

async function compile(node: string, scratch: string): Promise<string> {
  const source = join(scratch, "better-sqlite3");
  cpSync(installed, source, {
    recursive: true,
    filter: (path) => path !== join(installed, "build"),
  });
  const bin = dirname(realpathSync(node));
  const PATH = [bin, process.env.PATH].join(delimiter);
  // Its own headers, and no optimising, which is most of the time.
  const env = {
    ...process.env,
    PATH,
    npm_config_nodedir: dirname(bin),
    JOBS: "2",
    CFLAGS: "-O0",
    CXXFLAGS: "-O0",
    ...reuseSqlite(source),
  };
  await succeed("npm", ["run", "build-release"], { cwd: source, env });
  return source;
}

/** SQLite itself is the same for each Node, so if npm compiled it for this one, that is linked in. */
function reuseSqlite(source: string): { LDFLAGS?: string } {
  const compiled = join(installed, "build/Release/obj.target/sqlite3/gen/sqlite3/sqlite3.o");
  if (!existsSync(compiled)) return {};
  cpSync(compiled, join(source, "sqlite3.o"));
  writeFileSync(join(source, "deps", "sqlite3", "sqlite3.c"), "");
  return { LDFLAGS: "../sqlite3.o" };
}
