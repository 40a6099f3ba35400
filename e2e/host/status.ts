import { findHome } from "#runtime/home.ts";
import { type HostStatus, readStatus } from "#supervisor/status.ts";
import type { Host } from "../harness/host.ts";
import { eventually } from "../harness/waiting.ts";

export function statusOf(host: Host): Promise<HostStatus> {
  return host.json(["status"]);
}

export function statesOf({ processes }: HostStatus): Record<string, string> {
  return Object.fromEntries(processes.map(({ name, state }) => [name, state]));
}

export function portOf({ url }: Pick<HostStatus, "url">): number {
  return Number(new URL(url ?? "").port);
}

/** Reads what `bosun status` reads, without starting it for each look. */
export function untilStatus(
  host: Host,
  matches: (status: HostStatus) => unknown,
): Promise<HostStatus> {
  return eventually(`a status with ${matches}`, () => {
    const status = readStatus(findHome({ BOSUN_HOME: host.scratch.data }));
    return matches(status) ? status : undefined;
  });
}
