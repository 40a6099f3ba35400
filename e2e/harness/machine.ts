import { mkdirSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import type { Host } from "./host.ts";
import { type Scratch, type ScratchOptions, createScratch } from "./scratch.ts";

/** Another user account in miniature. It lies in the host's scratch folder, and goes with it. */
export interface FarSide extends Pick<Scratch, "root" | "home" | "bin" | "project" | "env"> {
  name: string;
  /** A path over there as operations take it. Default: `project`. */
  place(path?: string): string;
  /** The words that start a program with this account's variables and no others. */
  enter: string[];
}

export function createFarSide(host: Host, name: string, options: ScratchOptions = {}): FarSide {
  const parent = join(host.scratch.root, "machines");
  mkdirSync(parent, { recursive: true });
  const scratch = createScratch(
    { ...options, env: { BOSUN_HOME: undefined, ...options.env } },
    parent,
  );
  const variables = Object.entries(scratch.env).filter(([, value]) => value !== undefined);
  return {
    ...scratch,
    name,
    place: (path = scratch.project) => `@${name}:${path}`,
    enter: [which.sync("env"), "-i", ...variables.map(([key, value]) => `${key}=${value}`)],
  };
}

/** Adds a machine that is reached by a command prefix. */
export async function addMachine(
  host: Host,
  name = "box",
  options?: ScratchOptions,
): Promise<FarSide> {
  const far = createFarSide(host, name, options);
  await host.call("machines.add", {
    machine: name,
    route: { kind: "prefix", command: far.enter },
    folder: far.project,
  });
  return far;
}
