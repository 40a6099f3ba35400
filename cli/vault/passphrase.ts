import { closeSync, openSync, writeSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { BosunError, messageOf } from "#contracts/errors.ts";
import { UsageError } from "../failure.ts";

export async function readBytes(file: string): Promise<Buffer> {
  return readFile(file).catch((error: unknown) => {
    throw new BosunError("failed", `${file} cannot be read (${messageOf(error)}).`);
  });
}

/** Gives nothing for bytes that are not text, as replacing one would change a secret. */
export function textOf(bytes: Buffer): string | undefined {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

export async function readText(file: string): Promise<string> {
  const text = textOf(await readBytes(file));
  if (text !== undefined) return text;
  throw new BosunError("invalid", `${file} is not UTF-8 text.`, "Save it again as UTF-8.");
}

/** One line loses its line ends. Several keep theirs, as a key may need its last. */
export function valueIn(text: string): string {
  return /^([^\r\n]*)[\r\n]*$/.exec(text)?.[1] ?? text;
}

/** The first line of the file that is not empty, if one is named, or else what is typed on the terminal. */
export async function readSecret(
  prompt: string,
  file: string | undefined,
  flag: string,
): Promise<string> {
  if (file === undefined) return askHidden(prompt, flag);
  const line = /[^\r\n]+/.exec(await readText(file))?.[0];
  if (line) return line;
  throw new BosunError("invalid", `${file} is empty.`, "Put the passphrase on its first line.");
}

export async function readNewSecret(
  prompt: string,
  file: string | undefined,
  flag: string,
): Promise<string> {
  const secret = await readSecret(prompt, file, flag);
  if (file !== undefined || secret === (await askHidden("Once more", flag))) return secret;
  throw new BosunError("invalid", "The two do not match.", "Nothing was changed. Try again.");
}

/** On the terminal itself, as stdin may be carrying a value. */
export async function askHidden(
  prompt: string,
  flag: string,
  signal?: AbortSignal,
): Promise<string> {
  const [{ ReadStream }, { createInterface }] = await Promise.all([
    import("node:tty"),
    import("node:readline"),
  ]);
  const windows = process.platform === "win32";
  let input, output: number;
  try {
    input = new ReadStream(openSync(windows ? "\\\\.\\CONIN$" : "/dev/tty", "r+"));
    output = openSync(windows ? "\\\\.\\CONOUT$" : "/dev/tty", "w");
  } catch {
    throw new UsageError("There is no terminal to ask on.", `Give ${flag}.`);
  }
  // With no output it edits the line as usual, and echoes nothing.
  const lines = createInterface({ input, terminal: true, historySize: 0, signal });
  writeSync(output, `${prompt}: `);
  try {
    return await new Promise((resolve, reject) => {
      lines.once("line", resolve);
      lines.once("close", () => reject(new BosunError("failed", "Cancelled.")));
    });
  } finally {
    lines.close();
    input.destroy();
    writeSync(output, "\n");
    closeSync(output);
  }
}
