import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { BosunError } from "#contracts/errors.ts";

/** Four bytes for each character that a workflow may have. */
const mostBytes = 4_000_000;

export function readSource(path: string): { source: string; file: string } {
  const file = resolve(path);
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found || found.isDirectory()) throw new BosunError("not_found", `There is no file ${file}.`);
  if (found.size > mostBytes)
    throw new BosunError("too_large", `${file} is too large for a workflow.`);
  return { source: readFileSync(file, "utf8"), file };
}

/** A file, or else a published version. */
export function sourceOrVersion(name: string): {
  source?: string;
  file?: string;
  version?: string;
} {
  const isThere = statSync(name, { throwIfNoEntry: false })?.isDirectory() === false;
  return isThere || /\.(ya?ml|json)$/i.test(name) ? readSource(name) : { version: name };
}
