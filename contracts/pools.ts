import { z } from "zod";
import type { Feeds } from "./feed.ts";
import type { Operations } from "./operation.ts";
import { machineNamePattern } from "./places.ts";

const PoolMember = z.strictObject({
  machine: z.string().min(1).optional().describe("Default: the host"),
  limit: z.int().min(1).max(1000).describe("How many agents may run there at once"),
});

export const Pool = z.object({
  id: z.string().describe("Its name"),
  members: z.array(
    PoolMember.extend({
      agents: z.int().describe("How many run there now, whether or not this pool sent them"),
    }),
  ),
  waiting: z.array(z.string()).describe("The sessions that wait for it, in order"),
});
export type Pool = z.infer<typeof Pool>;

const service = "sessions";
const callers = ["user"] as const;
const pool = z.string().regex(machineNamePattern, "Use letters, digits, dots and dashes");

export const poolOperations = {
  "pools.list": {
    service,
    callers: ["user", "scheduler"],
    summary: "The pools, with how busy each machine is and who waits",
    input: z.strictObject({}),
    output: z.array(Pool),
  },
  "pools.save": {
    service,
    callers,
    summary: "Create a pool, or replace its members. Agents that run are not disturbed",
    input: z.strictObject({ pool, members: z.array(PoolMember).min(1).max(200) }),
    output: Pool,
  },
  "pools.remove": {
    service,
    callers,
    summary: "Remove a pool for which nothing waits. Its sessions stay on their machines",
    input: z.strictObject({ pool }),
    output: z.strictObject({}),
  },
} as const satisfies Operations;

export const poolFeeds = {
  "pools.list": { service, callers, summary: "Every pool", row: Pool },
} as const satisfies Feeds;
