import { createHash } from "node:crypto";
import { chmod, mkdir, realpath, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import { errand } from "../errand.ts";
import { findProgram, foldersOf } from "../find.ts";
import type { Surroundings } from "../login-shell.ts";
import { type Watching, reportingErrand } from "../reporting.ts";
import { runProgram } from "../run.ts";
import {
  type Installing,
  installBeside,
  installSeconds,
  reportMilliseconds,
  requireSuccess,
} from "./install.ts";
import { bytesAt } from "./web.ts";

interface Download extends Installing {
  archive: string;
  sha256?: string;
  /** Its path in the archive. */
  program: string;
  /** The registry's address. */
  registry: string;
}

const systems: Record<string, string> = { win32: "windows" };
const processors: Record<string, string> = { arm64: "aarch64", x64: "x86_64" };
/** As the registry names it. */
export const thisPlatform = [
  systems[process.platform] ?? process.platform,
  processors[process.arch] ?? process.arch,
].join("-");

const fileName = ".bosun-download";
const tar = ["tar", "-xf", fileName, "--no-same-owner"];
const unpackers: [RegExp, string[]][] = [
  [/\.(tar\.gz|tgz|tar\.bz2|tbz2)$/i, tar],
  // The tar of macOS and Windows reads zip files too.
  [/\.zip$/i, process.platform === "linux" ? ["unzip", "-q", "-o", fileName] : tar],
];

export const readPlatform = errand("agents.platform", async () => thisPlatform);

export const installFromArchive = reportingErrand(
  "agents.download",
  async (download: Download, { home, shell }, watching) => {
    const around = await shell.surroundings();
    const parent = join(home.agents, download.agent);
    const folder = await installBeside(parent, download.current, download.run, (empty) =>
      fillFromArchive(empty, download, around, watching),
    );
    return { folder, program: join(parent, folder, download.program) };
  },
);

/** Downloads, verifies and unpacks an agent's build. Whatever is no archive is the program itself. */
async function fillFromArchive(
  folder: string,
  download: Download,
  around: Surroundings,
  progress: Watching,
): Promise<void> {
  const file = join(folder, fileName);
  const digest = await save(file, download, progress);
  if (download.sha256 && digest !== download.sha256) {
    const message = "The download does not match the registry's SHA-256, so it was deleted.";
    throw new BosunError("failed", message, "Try again later.");
  }

  const program = join(folder, download.program);
  const { pathname } = new URL(download.archive);
  const unpacker = unpackers.find(([ending]) => ending.test(pathname))?.[1];
  if (unpacker) {
    await unpack(folder, unpacker, download.run, around, progress);
    await rm(file);
  } else {
    await mkdir(dirname(program), { recursive: true });
    await rename(file, program);
  }

  const real = await realpath(program).catch(() => "");
  if (!real.startsWith((await realpath(folder)) + sep))
    throw new BosunError("failed", `The download does not hold ${download.program}.`);
  await chmod(real, 0o755);
}

/** Returns the file's SHA-256. */
async function save(file: string, download: Download, progress: Watching): Promise<string> {
  const { archive, registry } = download;
  const hash = createHash("sha256");
  const cancelling = new AbortController();
  const deadline = performance.now() + installSeconds * 1000;
  let size = 0;
  // By the clock, so that a download that has stalled can still be cancelled.
  const ticker = setInterval(() => {
    try {
      progress.signal.throwIfAborted();
      if (performance.now() > deadline) throw new Error("it took too long");
      progress.report(`Downloading (${(size / 2 ** 20).toFixed(1)} MB so far)`);
    } catch (error) {
      cancelling.abort(error);
    }
  }, reportMilliseconds);

  async function* measured(): AsyncGenerator<Uint8Array> {
    const { signal } = cancelling;
    for await (const chunk of bytesAt(archive, { registry, signal, mostMegabytes: 2048 })) {
      hash.update(chunk);
      size += chunk.length;
      yield chunk;
    }
  }
  await writeFile(file, measured()).finally(() => clearInterval(ticker));
  return hash.digest("hex");
}

async function unpack(
  cwd: string,
  [name = "", ...args]: string[],
  run: string,
  { environment: env, folders }: Surroundings,
  { report, signal }: Watching,
): Promise<void> {
  const command = await findProgram(name, [...foldersOf(env.PATH), ...folders]);
  if (!command)
    throw new BosunError("failed", `${name} was not found.`, `Install ${name}, then try again.`);
  signal.throwIfAborted();
  report("Unpacking");
  const outcome = await runProgram(
    { command, args, cwd, env },
    { seconds: installSeconds, run, signal },
  );
  requireSuccess(name, outcome);
}
