import type { Calls } from "#client/calls.ts";
import { placeOf } from "#contracts/places.ts";
import { UsageError } from "../failure.ts";
import { type Whereabouts, placeFrom } from "../places.ts";

/** Where a new session goes. Unlike other commands, `run` takes a pool as its machine. */
export async function placeToRun(
  host: Calls,
  { machine, cwd }: Whereabouts,
): Promise<{ cwd: string; isPool: boolean }> {
  const pools = machine === undefined ? [] : await host.call("pools.list", {});
  const isPool = pools.some(({ id }) => id === machine);
  // Only the machine itself knows its home before its first test.
  if (cwd !== undefined && machine !== undefined) return { cwd: placeOf(machine, cwd), isPool };
  if (!isPool) return { cwd: await placeFrom({ machine, cwd }), isPool };
  throw new UsageError(
    "A pool has no folder of its own.",
    "Add `--cwd`, with a path that its machines have.",
  );
}
