import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { mkdir, readFile, readdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { deflate, deflateSync, inflate } from "node:zlib";
import type { Git, GitOptions } from "../git.ts";
import { statOf } from "./repository.ts";
import { objectId } from "./version.ts";

/** Up to this much is quicker to write here than to start Git for. */
const few = { objects: 100, bytes: 2 ** 20 };
const quickly = { level: 1 };
const unhurried = { seconds: 600, bytes: 2 ** 31 };

/** Exact bytes by their Git id, in a bare repository that no other one knows of. */
export class Objects {
  constructor(
    private readonly git: Git,
    readonly path: string,
  ) {}

  create(): void {
    for (const name of ["objects", "refs"]) mkdirSync(join(this.path, name), { recursive: true });
    writeFileSync(join(this.path, "HEAD"), "ref: refs/heads/none\n");
  }

  async putAll(blobs: Buffer[]): Promise<void> {
    const size = blobs.reduce((sum, { length }) => sum + length, 0);
    if (blobs.length <= few.objects && size <= few.bytes) {
      for (const blob of blobs) this.put("blob", blob);
      return;
    }
    const input = Buffer.concat(
      blobs.flatMap((blob) => [Buffer.from(`blob\ndata ${blob.length}\n`), blob]),
    );
    await this.#run(["-c", "pack.compression=1", "fast-import", "--quiet", "--depth=0"], { input });
  }

  put(type: "blob" | "tree", bytes: Buffer): string {
    const id = objectId(type, bytes);
    const file = this.#fileOf(id);
    // A power cut can leave one empty.
    if (statOf(file)?.size) return id;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.part`, deflateSync(withHeader(type, bytes), quickly));
    renameSync(`${file}.part`, file);
    return id;
  }

  /** For bytes whose only other copy is about to go: these outlast a power cut. */
  async putDurably(blobs: Buffer[]): Promise<void> {
    const singly = async (): Promise<void> => {
      // Each holds a compressor and an open file.
      for (let at = 0; at < blobs.length; at += few.objects)
        await Promise.all(blobs.slice(at, at + few.objects).map((blob) => this.#putSynced(blob)));
    };
    // One pack takes one sync. Git cannot make it where a copy that it already has is damaged.
    await (blobs.length > few.objects ? this.#putPacked(blobs).catch(singly) : singly());
  }

  /** The sizes of those of the blobs that are there. */
  async sizesOf(ids: Iterable<string>): Promise<Map<string, number>> {
    const input = linesOf([...new Set(ids)]);
    if (!input) return new Map();
    const listed = await this.#run(["cat-file", "--batch-check", "--buffer"], { input });
    const found = [...listed.toString().matchAll(/^(\w+) blob (\d+)$/gm)];
    return new Map(found.map(([, id = "", size]) => [id, Number(size)]));
  }

  /** Those of the blobs that are there and whole. `lender` is one more folder of objects. */
  async read(ids: Iterable<string>, lender?: string): Promise<Map<string, Buffer>> {
    const found = new Map<string, Buffer>();
    const packed: string[] = [];
    for (const id of new Set(ids)) {
      const file = this.#fileOf(id);
      const whole = statOf(file) && (await readFile(file).then(promisify(inflate)).catch(notThere));
      const bytes = whole?.subarray(whole.indexOf(0) + 1);
      if (bytes && objectId("blob", bytes) === id) found.set(id, bytes);
      else packed.push(id);
    }
    if (packed.length === 0) return found;

    const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: lender ? JSON.stringify(lender) : "" };
    const output = await this.#run(["cat-file", "--batch", "--buffer"], {
      input: linesOf(packed),
      env,
    });
    return new Map([...found, ...parseBatch(output)]);
  }

  /** Deletes every object but these. */
  async keepOnly(ids: Iterable<string>): Promise<void> {
    const input = linesOf([...ids]);
    const known = await this.#run(["cat-file", "--batch-check=%(objectname)"], { input });
    const objects = join(this.path, "objects");
    const name = await this.#pack(known.toString().replace(/^.* missing\n/gm, ""));
    const old = [
      ...(await readdir(objects)).filter((folder) => folder !== "pack"),
      ...(await readdir(join(objects, "pack"))).map((file) => `pack/${file}`),
    ];
    for (const path of old)
      if (!path.includes(name)) await rm(join(objects, path), { recursive: true, force: true });
  }

  async #putSynced(bytes: Buffer): Promise<void> {
    const file = this.#fileOf(objectId("blob", bytes));
    const packed = await promisify(deflate)(withHeader("blob", bytes), quickly);
    await mkdir(dirname(file), { recursive: true });
    const draft = `${file}.${randomUUID()}`;
    await writeFile(draft, packed, { flush: true });
    await rename(draft, file);
  }

  /** `putAll` alone would trust a copy that is borrowed, or that was never synced. */
  async #putPacked(blobs: Buffer[]): Promise<void> {
    await this.putAll(blobs);
    await this.#pack(linesOf(blobs.map((blob) => objectId("blob", blob))));
  }

  /** Writes the objects that the lines name as one pack, and returns its name. */
  async #pack(input: string): Promise<string> {
    await mkdir(join(this.path, "objects", "pack"), { recursive: true });
    const synced = ["-c", "core.fsync=pack,pack-metadata"];
    const args = [...synced, "pack-objects", "--quiet", "--window=0", "objects/pack/pack"];
    return (await this.#run(args, { input })).toString().trim();
  }

  #fileOf(id: string): string {
    return join(this.path, "objects", id.slice(0, 2), id.slice(2));
  }

  #run(args: string[], { input, env }: GitOptions): Promise<Buffer> {
    const options = { ...unhurried, input, env: { ...env, GIT_DIR: this.path } };
    return this.git.bytes(this.path, args, options);
  }
}

/** Reads `git cat-file --batch`, as far as it is whole. */
export function parseBatch(output: Buffer): Map<string, Buffer> {
  const found = new Map<string, Buffer>();
  for (let at = 0, start; (start = output.indexOf("\n", at) + 1);) {
    const [, id, size] = /^(\w+) \w+ (\d+)\n/.exec(output.toString("latin1", at, start)) ?? [];
    at = id ? start + Number(size) + 1 : start;
    if (id && at <= output.length) found.set(id, output.subarray(start, at - 1));
  }
  return found;
}

function withHeader(type: string, bytes: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`${type} ${bytes.length}\0`), bytes]);
}

function linesOf(ids: string[]): string {
  return ids.map((id) => `${id}\n`).join("");
}

function notThere(): undefined {
  return undefined;
}
