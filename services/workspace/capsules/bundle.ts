import { createReadStream, createWriteStream } from "node:fs";
import { open, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { capsuleLimits } from "#contracts/capsules.ts";
import { BosunError } from "#contracts/errors.ts";
import { statOf } from "#machine/checkpoints/repository.ts";
import { writeTree } from "#machine/checkpoints/trees.ts";
import { type Version, fileVersion, partsOf } from "#machine/checkpoints/version.ts";
import { newId } from "#runtime/ids.ts";
import { blobOf } from "./history.ts";
import { type Manifest, parseManifest, refused } from "./manifest.ts";
import { type Room, linesOf } from "./room.ts";

// A capsule is a Git bundle. Beside the branch it has one more commit on top of that, whose tree
// holds `capsule.json`, the folder's exact bytes in `files/`, the staged blobs in `staged/`, and
// Git LFS's in `lfs/`.

const stateRef = "refs/capsule/state";
const signature = "# v2 git bundle\n";
const manifestBytes = 128 * 2 ** 20;
const author = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "Bosun"],
    [`GIT_${role}_EMAIL`, "bosun@localhost"],
  ]),
);

export function stagedBlobsOf({ git }: Manifest): string[] {
  return git?.staged.flatMap(({ is }) => blobOf(is) ?? []) ?? [];
}

export function lfsBlobsOf({ git }: Manifest): string[] {
  return git?.lfs ?? [];
}

export function fileBlobsOf({ files }: Manifest): string[] {
  return files.flatMap(([, version]) => partsOf(version).blob ?? []);
}

export async function markShallow(gitFolder: string, { git }: Manifest): Promise<void> {
  if (git?.shallow.length) await writeFile(join(gitFolder, "shallow"), linesOf(git.shallow));
}

/** Makes the commit that holds a packed room's state. */
export async function seal(room: Room, manifest: Manifest): Promise<void> {
  const text = JSON.stringify(manifest);
  // What would be refused over there is refused here, where it can be mended.
  parseManifest(text);
  const plain = (blob: string): Version => fileVersion(0o644, blob);
  const tree = writeTree(room.objects, [
    ["capsule.json", plain(room.objects.put("blob", Buffer.from(text)))],
    ...manifest.files.map(([path, version]): [string, Version] => [`files/${path}`, version]),
    ...stagedBlobsOf(manifest).map((blob): [string, Version] => [`staged/${blob}`, plain(blob)]),
    ...lfsBlobsOf(manifest).map((blob): [string, Version] => [`lfs/${blob}`, plain(blob)]),
  ]);
  const { head, branch } = manifest.git ?? {};
  await markShallow(room.path, manifest);
  const commit = ["commit-tree", "--no-gpg-sign", "-m", "Capsule", ...(head ? ["-p", head] : [])];
  const state = await room.run([...commit, tree], { env: author });
  const refs = [
    `${stateRef} ${state}`,
    ...(head && branch ? [`refs/heads/${branch} ${head}`] : []),
  ];
  await room.run(["update-ref", "--stdin"], { input: linesOf(refs.map((ref) => `update ${ref}`)) });
  if (head)
    await writeFile(join(room.path, "HEAD"), `${branch ? `ref: refs/heads/${branch}` : head}\n`);
  await room.save("manifest", manifest);
}

/** The file of a sealed room, less the history that leads to `without`. */
export async function bundleOf(
  room: Room,
  without: string[],
  passphrase?: string,
): Promise<Readable> {
  const { git } = await room.manifest();
  const file = join(room.path, `${newId()}.bundle`);
  const check = ["cat-file", "--batch-check"];
  const known = without.length > 0 ? await room.run(check, { input: linesOf(without) }) : "";
  const others = [...known.matchAll(/^(\w+) commit /gm)].map(([, commit]) => `^${commit}`);
  const refs = git?.head ? ["HEAD", ...(git.branch ? [`refs/heads/${git.branch}`] : [])] : [];
  await room.run([
    "bundle",
    "create",
    "--quiet",
    "--version=2",
    file,
    stateRef,
    ...refs,
    ...others,
  ]);
  const bytes = createReadStream(file).on(
    "close",
    () => void rm(file, { force: true }).catch(() => {}),
  );
  if (passphrase === undefined) return bytes;
  const { encrypt } = await import("#runtime/age.ts");
  return Readable.from(encrypt(bytes, passphrase), { objectMode: false }).on("close", () =>
    bytes.destroy(),
  );
}

/** Unpacks the file that arrived in a room, and checks all that opening or applying it relies on. */
export async function unbundle(room: Room, passphrase: string | undefined): Promise<Manifest> {
  const file = await decrypted(room, passphrase);
  const refs = await room.run(["bundle", "unbundle", file]).catch(({ message }: Error) => {
    if (message.includes("No space left"))
      throw new BosunError("failed", message, "Free some disk space.");
    throw refused(
      /prerequisite/.test(message)
        ? "it needs commits that are not here"
        : "it is damaged or cut short",
    );
  });
  const state = new RegExp(`^([\\da-f]{40}) ${stateRef}$`, "m").exec(refs)?.[1];
  if (!state)
    throw new BosunError(
      "invalid",
      "This is a Git bundle, but no capsule.",
      "`git clone` opens it.",
    );
  const text = await room
    .run(["cat-file", "blob", `${state}:capsule.json`], { bytes: manifestBytes })
    .catch(() => "");
  const manifest = parseManifest(text);
  await checkObjects(room, manifest);
  await room.save("manifest", manifest);
  await Promise.all([file, room.arrival].map((each) => rm(each, { force: true })));
  return manifest;
}

async function decrypted(room: Room, passphrase: string | undefined): Promise<string> {
  if (!statOf(room.arrival))
    throw new BosunError(
      "not_found",
      `This machine has no capsule ${room.id}.`,
      "Upload it again.",
    );
  if (await isBundle(room.arrival)) return room.arrival;
  const { decrypt } = await import("#runtime/age.ts");
  const file = join(room.path, "plain");
  await pipeline(
    decrypt(createReadStream(room.arrival), () => passphrase),
    createWriteStream(file, { mode: 0o600 }),
  );
  if (await isBundle(file)) return file;
  throw new BosunError(
    "invalid",
    "This file is not a capsule.",
    "`bosun capsule create` makes one.",
  );
}

async function isBundle(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(signature.length)).finally(() => file.close());
  return buffer.toString() === signature;
}

async function checkObjects(room: Room, manifest: Manifest): Promise<void> {
  const blobs = [...fileBlobsOf(manifest), ...stagedBlobsOf(manifest), ...lfsBlobsOf(manifest)];
  const sizes = await room.objects.sizesOf(blobs);
  if (blobs.some((blob) => !sizes.has(blob))) throw refused("some of its files are missing");
  const written = [...fileBlobsOf(manifest), ...lfsBlobsOf(manifest)].map(
    (blob) => sizes.get(blob) ?? 0,
  );
  manifest.bytes = written.reduce((sum, size) => sum + size, 0);
  if (
    manifest.bytes > capsuleLimits.bytes ||
    written.some((size) => size > capsuleLimits.fileBytes)
  )
    throw refused("it would unpack to more than a capsule may hold");

  const { head, upstream } = manifest.git ?? {};
  await markShallow(room.path, manifest);
  const commits = [head, upstream?.commit].flatMap((commit) =>
    commit ? `${commit}^{commit}` : [],
  );
  if (commits.length === 0) return;
  // What another repository lends is whole already.
  await room
    .run(["rev-list", "--quiet", "--objects", ...commits, "--not", "--alternate-refs", "--"])
    .catch(() => {
      throw refused("part of its history is missing");
    });
}
