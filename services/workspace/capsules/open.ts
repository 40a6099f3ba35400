import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { mkdir, readdir, rename, rm, rmdir } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import { Slices, contentOf } from "#machine/checkpoints/contents.ts";
import { statOf } from "#machine/checkpoints/repository.ts";
import { isFolder, partsOf } from "#machine/checkpoints/version.ts";
import { realPathOf } from "#machine/files.ts";
import { Checkout } from "../git/checkout.ts";
import { fileBlobsOf, lfsBlobsOf, markShallow, stagedBlobsOf } from "./bundle.ts";
import { blobOf, indexInfoOf, readHistory } from "./history.ts";
import { installLfs, placeLfs } from "./lfs.ts";
import { type History, type Manifest, draftName } from "./manifest.ts";
import { type Room, noHooks, unhurried } from "./room.ts";

const batchBytes = 32 * 2 ** 20;

/** The real path of a folder that need not exist. */
export async function landingOf(named: string): Promise<{ root: string; isEmpty: boolean }> {
  const path = named.replace(/^~(?=$|[\\/])/, () => homedir());
  if (!isAbsolute(path))
    throw new BosunError(
      "invalid",
      `${named} is not an absolute path.`,
      "Give the folder's whole path.",
    );
  try {
    const root = await realPathOf(resolve(path));
    const names = statOf(root) ? await readdir(root) : [];
    return { root, isEmpty: names.every((name) => name === draftName) };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new BosunError(
      "invalid",
      `${path} cannot be used as a folder (${code}).`,
      "Name another.",
    );
  }
}

/** Fills a folder that is new or empty. If anything fails, the folder is left as it was. */
export async function openInto(room: Room, manifest: Manifest, root: string): Promise<void> {
  const draft = join(root, draftName);
  const existed = Boolean(statOf(root));
  try {
    await rm(draft, { recursive: true, force: true });
    await mkdir(draft, { recursive: true });
    if (manifest.git) await makeRepository(room, manifest, manifest.git, draft);
    await writeFiles(room, manifest, draft);
    await verify(room, manifest, draft);
  } catch (error) {
    await rm(draft, { recursive: true, force: true }).catch(() => {});
    if (!existed) await rmdir(root).catch(() => {});
    if (error instanceof BosunError) throw error;
    const { code, path = "" } = error as NodeJS.ErrnoException;
    const hint =
      code === "EEXIST"
        ? "Two names in it may differ only in letter case."
        : "Check the disk and the folder's permissions.";
    throw new BosunError(
      "failed",
      `${path.replace(draft, root) || root} could not be written (${code}).`,
      hint,
    );
  }
  for (const name of await readdir(draft)) await rename(join(draft, name), join(root, name));
  await rmdir(draft);
  // Last, as a folder that cannot be written to can be neither filled nor moved.
  for (const [path, version] of manifest.files.toReversed())
    if (isFolder(version)) chmodSync(join(root, path), partsOf(version).mode);
  if (manifest.git && manifest.warnings.some(({ kind }) => kind === "lfs"))
    await installLfs(await Checkout.open(room.git, root));
}

async function makeRepository(
  room: Room,
  manifest: Manifest,
  history: History,
  folder: string,
): Promise<void> {
  const { branch, head, staged, remote, upstream } = history;
  const git = (args: string[], input?: string): Promise<string> =>
    room.git.text(folder, [...noHooks, ...args], { ...unhurried, input });
  await git(["init", "--quiet", "--object-format=sha1", `--initial-branch=${branch ?? "main"}`]);
  await markShallow(join(folder, ".git"), manifest);
  await room.copyTo(folder, [
    ...[head, upstream?.commit].flatMap((id) => id ?? []),
    ...stagedBlobsOf(manifest),
  ]);
  const lfs = lfsBlobsOf(manifest);
  if (lfs.length > 0) await placeLfs(room, await Checkout.open(room.git, folder), lfs);
  if (head) {
    await git([
      "update-ref",
      "-m",
      "capsule: open",
      ...(branch ? [] : ["--no-deref"]),
      "HEAD",
      head,
    ]);
    await git(["read-tree", head]);
  }
  if (staged.length > 0) await git(["update-index", "-z", "--index-info"], indexInfoOf(staged));
  if (!remote) return;
  await git(["remote", "add", "--", remote.name, remote.url]);
  if (!upstream || !branch || !head) return;
  const ref = `refs/remotes/${remote.name}/${upstream.branch}`;
  await git(["update-ref", ref, upstream.commit]);
  await git(["branch", "--quiet", `--set-upstream-to=${ref}`]);
}

/** Nothing is ever replaced, and links come last, so no write can go through one. */
async function writeFiles(room: Room, manifest: Manifest, folder: string): Promise<void> {
  const all = manifest.files.map(([path, version]) => ({
    path: join(folder, path),
    ...partsOf(version),
  }));
  const ofKind = (wanted: string): typeof all => all.filter(({ kind }) => kind === wanted);
  for (const { path } of ofKind("folder")) mkdirSync(path, 0o700);

  const sizes = await room.objects.sizesOf(fileBlobsOf(manifest));
  const batches: (typeof all)[] = [[]];
  let bytes = 0;
  for (const file of [...ofKind("file"), ...ofKind("link")]) {
    if (bytes > batchBytes) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)?.push(file);
    bytes += sizes.get(file.blob ?? "") ?? 0;
  }
  const slices = new Slices();
  for (const batch of batches) {
    const blobs = await room.objects.read(batch.flatMap(({ blob }) => blob ?? []));
    for (const { path, kind, mode, blob = "" } of batch) {
      if (slices.isOver) await slices.next();
      const content = blobs.get(blob) ?? "";
      if (kind === "link") symlinkSync(content, path);
      else writeFileSync(path, content, { flag: "wx", mode: 0o600 });
      if (kind === "file") chmodSync(path, mode);
    }
  }
}

/** Reads everything back from the disk. */
async function verify(room: Room, { files, git }: Manifest, folder: string): Promise<void> {
  const differs = (what: string): BosunError =>
    new BosunError(
      "failed",
      `${what} did not arrive as it was packed.`,
      "Use a disk that keeps modes and links.",
    );
  const slices = new Slices();
  for (const [path, version] of files) {
    if (slices.isOver) await slices.next();
    if (isFolder(version)) continue;
    const found = statOf(join(folder, path));
    const now = found ? contentOf(join(folder, path), found, Infinity).version : "absent";
    // Windows has no modes to keep.
    const isSame =
      process.platform === "win32" ? partsOf(now).blob === partsOf(version).blob : now === version;
    if (!isSame) throw differs(path);
  }
  if (!git) return;
  const gistOf = ({ branch, head, staged }: History): string =>
    JSON.stringify([branch, head, staged]);
  if (gistOf(await readHistory(await Checkout.open(room.git, folder))) !== gistOf(git))
    throw differs("What Git has staged");
}

/** The room stays as the base of later merges, and need not hold what the new repository does. */
export async function keepOnlyUncommitted(
  room: Room,
  manifest: Manifest,
  root: string,
): Promise<void> {
  if (!manifest.git) return;
  const checkout = await Checkout.open(room.git, root);
  const entries = await room.entriesAt(manifest.git.head);
  const committed = new Set([...entries.values()].map(blobOf));
  await Promise.all([
    room.objects.keepOnly(new Set(fileBlobsOf(manifest).filter((blob) => !committed.has(blob)))),
    refreshIndex(checkout),
  ]);
  await room.borrow(checkout);
}

/** Without this, Git would read every file again at each look. */
export async function refreshIndex({ git, root, looking }: Checkout): Promise<void> {
  const args = ["update-index", "-q", "--ignore-submodules", "--refresh"];
  await git.attempt(root, args, { ...unhurried, env: looking });
}
