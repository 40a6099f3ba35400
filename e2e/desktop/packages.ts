import { createHash, generateKeyPairSync, sign } from "node:crypto";
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { archiveName, thisPlatform } from "#machine/updates/releases.ts";
import { releaseKeyName, signatureOf } from "#machine/updates/signature.ts";
import { version as built } from "#package";
import { layOut, pack } from "../../scripts/archive/layout.ts";
import { build, checkout } from "../harness/paths.ts";

const maker = generateKeyPairSync("ed25519");

/** Changes a copy of the build. */
export type Change = (dist: string) => void;

function edit(dist: string, program: RegExp, change: (source: string) => string): void {
  for (const name of readdirSync(dist).filter((each) => program.test(each)))
    writeFileSync(join(dist, name), change(readFileSync(join(dist, name), "utf8")));
}

/** A bundle that is as it was built need not be packed or compiled: it and its caches become links. */
function linkUnchanged(dist: string): void {
  const names = readdirSync(build);
  for (const bundle of names.filter((name) => name.endsWith(".cjs"))) {
    if (!readFileSync(join(dist, bundle)).equals(readFileSync(join(build, bundle)))) continue;
    rmSync(join(dist, bundle));
    for (const name of names.filter((each) => each.startsWith(bundle)))
      symlinkSync(join(build, name), join(dist, name));
  }
}

/** Gives a copy of the build another version number, which is quicker than building again. */
export function renumber(dist: string, version: string): void {
  edit(dist, /^(bosun|gateway|trace|updater)\..*cjs$/, (source) =>
    source
      .replaceAll(`= "${built}";`, `= "${version}";`)
      .replaceAll(`=\`${built}\``, `="${version}"`),
  );
}

/** Has a program run some code before all else. */
export function prepend(dist: string, program: string, code: string): void {
  edit(dist, new RegExp(`^${program}\\.js$`), (source) => source.replace("\n", `\n{${code}}\n`));
}

/** Gives `sessions` one more migration, where it hands its list to `runService`. */
export function addMigration(dist: string, sql: string): void {
  edit(dist, /^sessions\..*cjs$/, (source) =>
    source.replace(
      /(\(`sessions`,[\w$]+,)([\w$]+),async/,
      `$1[...$2,${JSON.stringify(sql)}],async`,
    ),
  );
}

/** For `prepend`: the service passes its trial, and then dies each time that it has reported ready. */
export const diesOnceReady = `const send = process.send.bind(process);
  if (!process.env.BOSUN_TRIAL) process.send = (report) => send(report, () => process.exit(7));`;

/** The build under test as an unpacked archive, with links for all that is not changed. */
export function unpacked(parent: string, version: string, change?: Change): string {
  const folder = layOut(parent, build, version, thisPlatform);
  mkdirSync(join(folder, "node", "bin"), { recursive: true });
  symlinkSync(process.execPath, join(folder, "node", "bin", "node"));
  symlinkSync(join(checkout, "node_modules"), join(folder, "node_modules"));
  rmSync(join(folder, "dist", "web"), { recursive: true });
  symlinkSync(join(build, "web"), join(folder, "dist", "web"));
  writeFileSync(
    join(folder, releaseKeyName),
    maker.publicKey.export({ type: "spki", format: "pem" }),
  );
  renumber(join(folder, "dist"), version);
  change?.(join(folder, "dist"));
  linkUnchanged(join(folder, "dist"));
  return join(parent, "bosun");
}

/** Adds an archive to a release's folder. */
export async function publish(release: string, version: string, change?: Change): Promise<string> {
  const parent = mkdtempSync(join(dirname(release), "packing-"));
  unpacked(parent, version, change);
  const file = join(release, archiveName(version, thisPlatform));
  await pack(parent, file);
  return list(file);
}

/** Enters a file in the list of checksums beside it, and signs that. */
export function list(file: string, sums = "SHA256SUMS"): string {
  const sum = createHash("sha256").update(readFileSync(file)).digest("hex");
  const path = join(dirname(file), sums);
  appendFileSync(path, `${sum}  ${basename(file)}\n`);
  writeFileSync(signatureOf(path), sign(null, readFileSync(path), maker.privateKey));
  return file;
}
