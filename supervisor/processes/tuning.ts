import { thriftyMalloc } from "#machine/malloc.ts";
import type { ProcessName } from "../state.ts";

/**
 * For the processes that pass streamed text along. V8's helper threads and a large young generation
 * cost them more than they save, and the collections that give memory back would hold the text up.
 * The others get no flag of V8's, since any makes Node compile its own modules anew at each start.
 */
const streaming = [
  "--no-turbo-inlining",
  "--single-threaded-gc",
  "--max-semi-space-size=1",
  "--no-memory-reducer",
];

const ownFlags: Partial<Record<ProcessName, string[]>> = {
  keeper: streaming,
  sessions: streaming,
  gateway: [...streaming, "--optimize-for-size"],
};

export function flagsOf(name: ProcessName): string[] {
  return ["--v8-pool-size=1", ...(ownFlags[name] ?? [])];
}

export function variablesOf(name: ProcessName): Record<string, string> {
  // With more, each message also wakes threads that find nothing to do.
  return name === "bus" ? { GOMAXPROCS: "1" } : { GLIBC_TUNABLES: thriftyMalloc };
}
