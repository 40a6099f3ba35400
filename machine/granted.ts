import { type FileHandle, constants, open, readdir, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, resolve } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import type { Output } from "#contracts/index.ts";
import { type HostGrant, hostFileLimits } from "#contracts/machine-access.ts";
import { type Secrets, holds, secretPaths } from "./contain.ts";
import { realPathOf } from "./files.ts";
import { expandHome } from "./find.ts";

/** Through these, the memory and open files of every process could be read. */
const systemFolders = /^\/(proc|sys|dev)(\/|$)/;

type IsPrivate = (real: string) => boolean;

async function privacyOf(home: Secrets): Promise<IsPrivate> {
  const secrets = (await secretPaths(home)).map((secret) => secret.toLowerCase());
  return (real) =>
    systemFolders.test(real) || secrets.some((secret) => holds(secret, real.toLowerCase()));
}

/** Pins a grant to where its path leads now, so that a link put there later grants nothing. */
export async function grantFor(named: string, home: Secrets): Promise<HostGrant> {
  const whole = expandHome(named);
  if (!isAbsolute(whole))
    throw new BosunError("invalid", `${named} is a relative path.`, "Give the whole path.");
  const path = await realpath(whole).catch((error) => unreadable(named, error));
  if ((await privacyOf(home))(path))
    throw new BosunError("forbidden", `${named} is private data, which Bosun never serves.`);
  const found = await stat(path);
  if (found.isFile() || found.isDirectory())
    return { path, kind: found.isFile() ? "file" : "folder" };
  throw new BosunError("invalid", `${named} is neither a file nor a folder.`);
}

/** Reads within some grants, and nowhere else. */
export class Granted {
  constructor(
    private readonly grants: HostGrant[],
    private readonly home: Secrets,
  ) {}

  list(path: string, offset: number): Promise<Output<"hostFiles.list">> {
    return this.#using(path, async (file, real, isPrivate) => {
      const isGranted = this.grants.some(
        (each) => each.kind === "folder" && holds(each.path, real),
      );
      if (!isGranted || !(await file.stat()).isDirectory())
        throw new BosunError("invalid", `${path} is not a folder.`, "Use hostFiles.read.");
      const found = await readdir(pathOfOpen(file) ?? real, { withFileTypes: true });
      const shown = found
        .filter(({ name }) => !isPrivate(join(real, name)))
        .sort((first, second) => (first.name < second.name ? -1 : 1));
      const end = offset + hostFileLimits.entries;
      const entries = shown.slice(offset, end).map((entry) => {
        const plain = entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other";
        const kind = entry.isSymbolicLink() ? "link" : plain;
        return { path: join(real, entry.name), kind } as const;
      });
      return { entries, next: end < shown.length ? end : undefined };
    });
  }

  read(path: string, offset: number, most: number): Promise<Output<"hostFiles.read">> {
    return this.#using(path, async (file) => {
      const found = await file.stat();
      if (!found.isFile())
        throw new BosunError("invalid", `${path} is not a file.`, "Use hostFiles.list.");
      const { buffer, bytesRead } = await file.read(Buffer.alloc(most), 0, most, offset);
      const bytes = buffer.subarray(0, bytesRead);
      const text = textOf(bytes, offset + bytesRead < found.size);
      const end = offset + (text === undefined ? bytesRead : Buffer.byteLength(text));
      return {
        size: found.size,
        ...(text === undefined ? { base64: bytes.toString("base64") } : { text }),
        next: end < found.size ? end : undefined,
      };
    });
  }

  async #using<T>(
    path: string,
    use: (file: FileHandle, real: string, isPrivate: IsPrivate) => Promise<T>,
  ): Promise<T> {
    const isPrivate = await privacyOf(this.home);
    const admit = (candidate: string): string => {
      const covers = ({ path: granted, kind }: HostGrant): boolean =>
        kind === "folder" ? holds(granted, candidate) : granted === candidate;
      if (
        isAbsolute(path) &&
        isAbsolute(candidate) &&
        this.grants.some(covers) &&
        !isPrivate(candidate)
      )
        return candidate;
      throw new BosunError(
        "forbidden",
        `The user has not shared ${path} with this session.`,
        "hostFiles.list, with no path, shows what is shared. Only the user can share more.",
      );
    };
    // Before it is opened, so that no reply tells what exists elsewhere.
    const named = admit(resolve(path));
    const real = admit(await realPathOf(named).catch(() => ""));
    const flags = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW;
    const file = await open(real, flags).catch((error) => unreadable(path, error));
    try {
      // A container can write to a folder that it shares with the host, and swap in a link meanwhile.
      return await use(file, admit(await realpath(pathOfOpen(file) ?? real)), isPrivate);
    } finally {
      await file.close();
    }
  }
}

/** Only Linux can name what is open, whatever has become of its path. */
function pathOfOpen({ fd }: FileHandle): string | undefined {
  return process.platform === "linux" ? `/proc/self/fd/${fd}` : undefined;
}

/** Undefined unless it is UTF-8. A character that the end cuts in two is left for the next part. */
function textOf(bytes: Buffer, stream: boolean): string | undefined {
  if (bytes.includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes, { stream });
  } catch {
    return undefined;
  }
}

function unreadable(path: string, { code }: NodeJS.ErrnoException): never {
  if (code === "ENOENT" || code === "ENOTDIR")
    throw new BosunError("not_found", `There is no ${path} on the host.`, "Check the path.");
  throw new BosunError("failed", `${path} cannot be read (${code}).`, "Check its permissions.");
}
