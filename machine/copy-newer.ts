import { constants } from "node:fs";
import * as fs from "node:fs/promises";
import { dirname, join } from "node:path";
import { holds } from "./contain.ts";
import { realPathOf } from "./files.ts";

/** Copies the named files and folders where `to` lacks them or has older ones. Follows no link. */
export async function copyNewer(from: string, to: string, names: string[]): Promise<void> {
  for (const name of names) {
    const target = join(to, name);
    if (!holds(to, await realPathOf(dirname(target)))) continue;
    await fs.mkdir(dirname(target), { recursive: true });
    await copyEntry(join(from, name), target);
  }
}

async function copyEntry(source: string, target: string): Promise<void> {
  try {
    const [theirs, ours] = await Promise.all([fs.lstat(source), fs.lstat(target).catch(() => {})]);
    if (theirs.isDirectory()) {
      if (ours && !ours.isDirectory()) return;
      if (!ours) await fs.mkdir(target, theirs.mode | 0o700);
      const names = await fs.readdir(source);
      await Promise.all(names.map((name) => copyEntry(join(source, name), join(target, name))));
      return;
    }
    // A copy's time is kept only to the millisecond.
    if (ours && (ours.isDirectory() || ours.mtimeMs + 1 >= theirs.mtimeMs)) return;
    if (ours) await fs.rm(target);
    if (theirs.isSymbolicLink()) await fs.symlink(await fs.readlink(source), target);
    else if (theirs.isFile())
      await fs.copyFile(source, target, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    await fs.lutimes(target, theirs.atime, theirs.mtime);
  } catch (error) {
    // A program may be at work in the source.
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
}
