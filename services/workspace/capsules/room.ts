import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { capsuleLimits } from "#contracts/capsules.ts";
import { BlobBatch, contentOf } from "#machine/checkpoints/contents.ts";
import { type Sight, look } from "#machine/checkpoints/look.ts";
import { Objects } from "#machine/checkpoints/objects.ts";
import { statOf } from "#machine/checkpoints/repository.ts";
import { type Failure, restore } from "#machine/checkpoints/restore.ts";
import { type FileChange, partsOf } from "#machine/checkpoints/version.ts";
import type { Git, GitOptions } from "#machine/git.ts";
import type { Folder } from "../checkpoints/plan.ts";
import type { Checkout } from "../git/checkout.ts";
import { type Entries, parseEntries } from "./history.ts";
import type { Manifest } from "./manifest.ts";

export const unhurried = { seconds: 1800, bytes: 2 ** 30 };
/** Not even the user's own hooks are meant for what Bosun does to a capsule. */
export const noHooks = ["-c", "core.hooksPath=/dev/null"];

export function linesOf(items: Iterable<string>): string {
  return [...items].map((item) => `${item}\n`).join("");
}

/** One capsule on this machine: a bare repository of Bosun's own, with its list of files beside. */
export class Room {
  readonly objects: Objects;

  constructor(
    readonly git: Git,
    readonly id: string,
    readonly path: string,
  ) {
    this.objects = new Objects(git, path);
  }

  /** The file as it came, until it has been inspected. */
  get arrival(): string {
    return join(this.path, "arrival");
  }

  /** Its list of files has been made or checked. */
  get isReady(): boolean {
    return statOf(join(this.path, "manifest.json")) !== undefined;
  }

  run(args: string[], { env, ...options }: GitOptions = {}): Promise<string> {
    const all = { ...unhurried, ...options, env: { ...env, GIT_DIR: this.path } };
    return this.git.text(this.path, [...noHooks, ...args], all);
  }

  /** Lets it read the objects of these repositories, so that it need hold no copy of them. */
  async borrow(...lenders: (Checkout | Room | undefined)[]): Promise<void> {
    const folders = lenders.flatMap((lender) =>
      lender ? join(lender instanceof Room ? lender.path : lender.commonFolder, "objects") : [],
    );
    await mkdir(join(this.path, "objects", "info"), { recursive: true });
    await writeFile(join(this.path, "objects", "info", "alternates"), linesOf(folders));
  }

  /** Copies into a repository what it lacks of these commits and blobs. */
  async copyTo(folder: string, ids: string[]): Promise<void> {
    const where = ["rev-parse", "--path-format=absolute", "--git-path", "objects/pack/pack"];
    const pack = await this.git.text(folder, where);
    const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(this.path, "objects")) };
    const args = ["pack-objects", "--quiet", "--revs", "--non-empty", "--delta-base-offset", pack];
    await this.git.text(folder, args, { ...unhurried, env, input: linesOf(ids) });
  }

  /** None, if the commit has been rewritten and pruned since. */
  async entriesAt(commit: string | undefined): Promise<Entries> {
    if (!commit) return new Map();
    try {
      return parseEntries(await this.run(["ls-tree", "-r", "-z", commit]));
    } catch (error) {
      if (await this.run(["rev-list", "--no-walk", "--ignore-missing", commit, "--"])) throw error;
      return new Map();
    }
  }

  /** A folder as the checkpoint code plans changes to it, with the bytes kept here. */
  over(root: string): Folder {
    return {
      look: (paths) => this.#lookAndKeep(root, paths),
      read: (ids) => this.objects.read(ids),
      write: async (bytes) => this.objects.put("blob", bytes),
    };
  }

  /** A merge, and its preview, need the bytes of what is there now. */
  async #lookAndKeep(root: string, paths: string[]): Promise<Map<string, Sight>> {
    const sights = await look(root, paths, capsuleLimits.fileBytes);
    const blobs = new Map([...sights].map(([path, { version }]) => [path, partsOf(version).blob]));
    const known = await this.objects.sizesOf([...blobs.values()].flatMap((blob) => blob ?? []));
    const batch = new BlobBatch(this.objects);
    for (const [path, blob] of blobs) {
      const found = blob && !known.has(blob) && statOf(join(root, path));
      const { bytes } = found ? contentOf(join(root, path), found, capsuleLimits.fileBytes) : {};
      if (bytes) batch.add(bytes);
      if (batch.isFull) await batch.store();
    }
    await batch.store();
    return sights;
  }

  /** Keeps what it replaces, and can be repeated. Returns the changes that it could not make. */
  restore(root: string, changes: FileChange[]): Promise<Failure[]> {
    return restore(root, this.objects, changes, capsuleLimits.fileBytes);
  }

  async load<T>(name: string): Promise<T> {
    return JSON.parse(await readFile(join(this.path, `${name}.json`), "utf8"));
  }

  save(name: string, value: unknown): Promise<void> {
    return writeFile(join(this.path, `${name}.json`), JSON.stringify(value), { flush: true });
  }

  manifest(): Promise<Manifest> {
    return this.load("manifest");
  }

  remove(): Promise<void> {
    return rm(this.path, { recursive: true, force: true });
  }
}
