import { BosunError } from "#contracts/errors.ts";

/** The text of a file that a user brings: UTF-8, or UTF-16 as PowerShell writes it. */
export function decodeFile(bytes: Uint8Array): string {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new BosunError("invalid", "The file is not Unicode text.", "Save it as UTF-8.");
  }
}
