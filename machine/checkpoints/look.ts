import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Slices, contentOf } from "./contents.ts";
import { statOf } from "./repository.ts";
import { type Version, folderVersion, parentsOf } from "./version.ts";

export interface Sight {
  version: Version;
  /** What is in it, if it is a folder. */
  names?: string[];
  /** The file or link that stands where a folder above it should. */
  obstacle?: string;
  /** The folders above it that do not exist. */
  missing?: string[];
}

/** What is at these paths now, ignored or not. */
export async function look(
  root: string,
  paths: string[],
  largest?: number,
): Promise<Map<string, Sight>> {
  const sights = new Map<string, Sight>();
  const folders = new Map<string, Set<string>>();
  const namesIn = (folder: string): Set<string> => {
    const names = folders.get(folder) ?? new Set(readNames(folder));
    folders.set(folder, names);
    return names;
  };
  const slices = new Slices();
  for (const path of paths) {
    if (slices.isOver) await slices.next();
    const location = join(root, path);
    const obstacle = obstacleTo(root, path);
    // Some file systems would find it under another letter case too.
    const found =
      !obstacle && namesIn(dirname(location)).has(basename(location)) && statOf(location);
    if (!found) {
      const missing = parentsOf(path).filter((parent) => !statOf(join(root, parent)));
      sights.set(path, { version: "absent", obstacle, missing });
    } else if (found.isDirectory())
      sights.set(path, { version: folderVersion(found.mode), names: [...namesIn(location)] });
    else sights.set(path, { version: contentOf(location, found, largest).version });
  }
  return sights;
}

export function obstacleTo(root: string, path: string): string | undefined {
  return parentsOf(path).findLast((parent) => statOf(join(root, parent))?.isDirectory() === false);
}

function readNames(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
