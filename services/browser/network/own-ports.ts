import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { connectKeeper } from "#machine/keeper/client.ts";
import type { Home } from "#runtime/home.ts";

/** Those of the gateway, the keeper's relay and the bus. The first two can change with a restart. */
export function ownPortsOf(home: Home, busUrl: string): () => Promise<number[]> {
  const bus = Number(/:(\d+)\/?$/.exec(busUrl)?.[1]);
  return async () => {
    const [state, keeper] = await Promise.all([
      readFile(join(home.private, "host.json"), "utf8"),
      connectKeeper(home.keeper),
    ]);
    keeper?.close();
    return [bus, JSON.parse(state).port, keeper?.relay].filter(Boolean);
  };
}
