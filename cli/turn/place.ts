import { resolve } from "node:path";
import type { Calls } from "#client/calls.ts";
import { BosunError } from "#contracts/errors.ts";
import { placeOf } from "#contracts/places.ts";
import { UsageError } from "../failure.ts";

/** A path for another machine is passed on as it was typed, since only that machine can read it. */
export async function placeToRun(
  host: Calls,
  { machine, cwd }: { machine?: string; cwd?: string },
): Promise<{ cwd: string; isPool: boolean }> {
  if (machine === undefined) return { cwd: resolve(cwd ?? "."), isPool: false };
  const [machines, pools] = await Promise.all([
    host.call("machines.list", {}),
    host.call("pools.list", {}),
  ]);
  const isPool = pools.some(({ id }) => id === machine);
  const row = machines.find(({ id }) => id === machine);
  if (isPool && cwd === undefined)
    throw new UsageError(
      "A pool has no folder of its own.",
      "Add `--cwd`, with a path that its machines have.",
    );
  if (!isPool && !row) {
    const hint = "`bosun machines` and `bosun pools` list them.";
    throw new BosunError("not_found", `There is no machine or pool ${machine}.`, hint);
  }
  return { cwd: placeOf(machine, cwd ?? row?.folder ?? "~"), isPool };
}
