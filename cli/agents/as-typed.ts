import { stat } from "node:fs/promises";
import { basename, isAbsolute, resolve } from "node:path";

/**
 * A command as it would run from this terminal. The host has another PATH, and runs it in other
 * folders, so the program and any argument that names a file here become whole paths. One that is
 * meant for another machine stays as it is written.
 */
export async function asTyped(words: string[], machine?: string): Promise<string[]> {
  if (machine !== undefined) return words;
  const [program = "", ...args] = words;
  const { default: which } = await import("which");
  const found = basename(program) === program ? await which(program, { nothrow: true }) : program;
  return [found ? fromHere(found) : program, ...(await Promise.all(args.map(argumentAsTyped)))];
}

/** A quoted `~` is left for the host to expand. */
export function fromHere(path: string): string {
  return /^~[\\/]/.test(path) ? path : resolve(path);
}

async function argumentAsTyped(word: string): Promise<string> {
  // A plain word is a subcommand, such as `acp`, even where a file has that name.
  if (isAbsolute(word) || !/[./\\]/.test(word)) return word;
  const entry = await stat(word).catch(() => undefined);
  const isPath = entry?.isFile() || (entry && /^\.\.?[\\/]/.test(word));
  return isPath ? resolve(word) : word;
}
