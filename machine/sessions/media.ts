import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, relative } from "node:path";
import { Duplex, Writable } from "node:stream";
import { BosunError } from "#contracts/errors.ts";
import type { Home } from "#runtime/home.ts";
import { contain } from "../contain.ts";
import { errand } from "../errand.ts";
import { mediaTypeOf } from "./media-types.ts";

interface Named {
  cwd: string;
  named: string;
}

interface MediaFile {
  /** The real one. */
  path: string;
  name: string;
  size: number;
  changedAt: number;
}

/** Gives a file's path from the folder, which must hold it. */
export const findFile = errand<Named, string>(
  "sessions.findFile",
  async ({ cwd, named }, { home }) => {
    const file = await contain(cwd, named, home);
    if ((await stat(file).catch(() => undefined))?.isFile()) return relative(cwd, file);
    throw new BosunError("not_found", `There is no file ${named} in ${cwd}.`, "Check the path.");
  },
);

/** Gives null for each that is gone, cannot be reached or is no image or video in the folder. */
export const describeMedia = errand<{ cwd: string; names: string[] }, (MediaFile | null)[]>(
  "sessions.describeMedia",
  ({ cwd, names }, { home }) => Promise.all(names.map((named) => mediaAt({ cwd, named }, home))),
);

export const readMedia = errand<Named, Duplex>("sessions.readMedia", async (wanted, { home }) => {
  const file = await mediaAt(wanted, home);
  if (!file) {
    throw new BosunError(
      "not_found",
      `There is no image or video ${wanted.named} in the session's folder.`,
      "`sessions.assets` lists those that there are.",
    );
  }
  return Duplex.from({
    readable: createReadStream(file.path),
    writable: new Writable({ write: (_bytes, _encoding, done) => done() }),
  });
});

/** A link that is named like an image must not hand over whatever else it leads to. */
async function mediaAt({ cwd, named }: Named, home: Home): Promise<MediaFile | null> {
  try {
    const path = await contain(cwd, named, home);
    const found = await stat(path);
    if (!found.isFile() || !mediaTypeOf(path)) return null;
    return { path, name: basename(path), size: found.size, changedAt: found.mtimeMs };
  } catch {
    return null;
  }
}
