import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Conversation, type Opening } from "../harness/conversation.ts";
import type { Host } from "../harness/host.ts";
import type { FarSide } from "../harness/machine.ts";

/** Starts a session on a machine, by default in a new folder. Its `cwd` is the plain path. */
export function startOn(
  host: Host,
  far: FarSide,
  prompt: string,
  opening: Opening = {},
): Promise<Conversation> {
  const cwd = opening.cwd ?? mkdtempSync(join(far.root, "folder-"));
  return Conversation.start(host, prompt, { ...opening, cwd, machine: far.name });
}

export function read(folder: string, name: string): string {
  return readFileSync(join(folder, name), "utf8");
}
