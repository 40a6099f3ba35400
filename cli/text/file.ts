import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { decodeFile } from "#client/files.ts";
import { BosunError } from "#contracts/errors.ts";

/** The text of a file, or all of stdin for `-`. */
export async function fileOrStdin(file: string): Promise<string> {
  const bytes = await (file === "-" ? buffer(process.stdin) : readFile(file)).catch(
    ({ code }: NodeJS.ErrnoException) => {
      throw new BosunError("failed", `${file} cannot be read (${code}).`, "Check its path.");
    },
  );
  return decodeFile(bytes);
}
