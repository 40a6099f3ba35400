import { z } from "zod";
import type { Feeds } from "./feed.ts";
import type { Operations } from "./operation.ts";

export const hostFileLimits = {
  /** For one session. */
  grants: 100,
  /** In one reply. */
  bytes: 256 * 1024,
  entries: 1000,
} as const;

export const HostGrant = z.object({
  path: z.string().describe("With every link resolved, as it was when it was granted"),
  kind: z.enum(["file", "folder"]),
});
export type HostGrant = z.infer<typeof HostGrant>;

/** What a session on another machine may read of the host's files. Its id is the session's. */
export const HostGrants = z.object({ id: z.string(), grants: z.array(HostGrant) });
export type HostGrants = z.infer<typeof HostGrants>;

const service = "sessions";
const callers = ["user"] as const;
const readers = ["agent", "user"] as const;
const session = z.string().min(1).max(200);
const path = z
  .string()
  .regex(/^[^\0]{1,4096}$/, "A path has up to 4,096 characters")
  .describe("A whole path on the host");
const offset = z.int().min(0).default(0).describe("The `next` of the reply before");

export const machineAccessOperations = {
  "hostFiles.grant": {
    service,
    callers,
    summary: "Let a session on another machine read a file or folder of the host",
    input: z.strictObject({ session, path }),
    output: z.array(HostGrant),
  },
  "hostFiles.revoke": {
    service,
    callers,
    summary: "Take back a grant of a file or folder of the host",
    input: z.strictObject({ session, path }),
    output: z.array(HostGrant),
  },
  "hostFiles.list": {
    service,
    callers: readers,
    reads: true,
    summary:
      "From another machine: list what the user has shared of their own computer, or one such folder",
    input: z.strictObject({ session, path: path.optional(), offset }),
    output: z.object({
      entries: z.array(
        z.object({ path: z.string(), kind: z.enum(["file", "folder", "link", "other"]) }),
      ),
      next: z.int().optional().describe("Present if there is more"),
    }),
  },
  "hostFiles.read": {
    service,
    callers: readers,
    reads: true,
    summary: "From another machine: read a file that the user has shared of their own computer",
    input: z.strictObject({
      session,
      path,
      offset,
      bytes: z.int().min(4).max(hostFileLimits.bytes).default(32_768).describe("At most"),
    }),
    output: z.object({
      size: z.int(),
      text: z.string().optional(),
      base64: z.string().optional().describe("In place of `text`, for what is not UTF-8"),
      next: z.int().optional().describe("Present if there is more"),
    }),
  },
} as const satisfies Operations;

export const machineAccessFeeds = {
  "hostFiles.grants": {
    service,
    callers,
    summary: "What a session on another machine may read of the host's files",
    scope: "session",
    row: HostGrants,
  },
} as const satisfies Feeds;
