import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, relative } from "node:path";
import { Duplex, Writable } from "node:stream";
import { BosunError } from "#contracts/errors.ts";
import { contain } from "../contain.ts";
import { errand } from "../errand.ts";

interface Named {
  cwd: string;
  named: string;
}

export interface FoundFile {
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

/** Gives null for each that is gone, cannot be reached or is no file in the folder. */
export const describeFiles = errand<{ cwd: string; names: string[] }, (FoundFile | null)[]>(
  "sessions.describeFiles",
  ({ cwd, names }, { home }) => {
    const describe = async (named: string): Promise<FoundFile | null> => {
      const path = await contain(cwd, named, home);
      const found = await stat(path);
      if (!found.isFile()) return null;
      return { path, name: basename(path), size: found.size, changedAt: found.mtimeMs };
    };
    return Promise.all(names.map((named) => describe(named).catch(() => null)));
  },
);

export const readFile = errand<Named, Duplex>(
  "sessions.readFile",
  async ({ cwd, named }, { home }) =>
    Duplex.from({
      readable: createReadStream(await contain(cwd, named, home)),
      writable: new Writable({ write: (_bytes, _encoding, done) => done() }),
    }),
);
