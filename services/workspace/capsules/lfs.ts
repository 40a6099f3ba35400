import { createHash } from "node:crypto";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { capsuleLimits } from "#contracts/capsules.ts";
import { BlobBatch, contentOf } from "#machine/checkpoints/contents.ts";
import { statOf } from "#machine/checkpoints/repository.ts";
import { partsOf } from "#machine/checkpoints/version.ts";
import type { Checkout } from "../git/checkout.ts";
import { blobOf } from "./history.ts";
import type { History } from "./manifest.ts";
import type { Room } from "./room.ts";

// Under Git LFS a commit holds only pointers. Until it is pushed, the bytes that they stand for are
// nowhere but in the repository's own store, each under its SHA-256.

const pointerBytes = 1024;
const pointer = /^version .+\n(?:.+\n)*?oid sha256:([\da-f]{64})\n/;

function storeOf({ commonFolder, config }: Checkout): string {
  return resolve(commonFolder, config.get("lfs.storage") ?? "lfs", "objects");
}

function fileOf(checkout: Checkout, hash: string): string {
  return join(storeOf(checkout), hash.slice(0, 2), hash.slice(2, 4), hash);
}

/** Copies into a room the versions that are staged or not pushed, the latest first, while they fit. */
export async function packLfs(
  room: Room,
  checkout: Checkout,
  history: History,
  spareBytes: number,
): Promise<string[]> {
  if (!statOf(storeOf(checkout))) return [];
  const batch = new BlobBatch(room.objects);
  const blobs: string[] = [];
  for (const hash of await unpushedHashes(room, checkout, history)) {
    const file = fileOf(checkout, hash);
    const found = statOf(file);
    if (!found) continue;
    const largest = Math.min(spareBytes, capsuleLimits.fileBytes);
    const { version, bytes } = contentOf(file, found, largest);
    const { blob } = partsOf(version);
    if (!bytes || !blob) continue;
    spareBytes -= bytes.length;
    blobs.push(blob);
    batch.add(bytes);
    if (batch.isFull) await batch.store();
  }
  await batch.store();
  return blobs;
}

async function unpushedHashes(
  room: Room,
  checkout: Checkout,
  { head, staged }: History,
): Promise<Set<string>> {
  const list = ["rev-list", "--objects", "--no-object-names"];
  const unpushed = head ? await checkout.look([...list, head, "--not", "--remotes", "--"]) : "";
  const sizes = await room.objects.sizesOf([
    ...staged.flatMap(({ is }) => blobOf(is) ?? []),
    ...unpushed.split("\n").filter(Boolean),
  ]);
  const small = [...sizes].flatMap(([id, size]) => (size < pointerBytes ? id : []));
  const texts = await room.objects.read(small);
  return new Set(small.flatMap((id) => pointer.exec(String(texts.get(id)))?.[1] ?? []));
}

/** Adds a capsule's versions to a repository's store. Their names come from their bytes alone. */
export async function placeLfs(room: Room, checkout: Checkout, blobs: string[]): Promise<void> {
  for (const blob of blobs) {
    const bytes = (await room.objects.read([blob])).get(blob);
    const file = bytes && fileOf(checkout, createHash("sha256").update(bytes).digest("hex"));
    if (!file || statOf(file)) continue;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(`${file}.part`, bytes, { flush: true });
    await rename(`${file}.part`, file);
  }
}

/** Without its hook, a push would send the pointers alone. Does nothing if Git LFS is not there. */
export async function installLfs(checkout: Checkout): Promise<void> {
  await checkout.attempt(["lfs", "install", "--local"]);
}
