import { z } from "zod";
import type { Operations } from "./operation.ts";
import { Session } from "./sessions.ts";

export const ConfinementSupport = z.object({
  supported: z.boolean(),
  sandbox: z.string().optional().describe("What it is done with"),
  reason: z.string().optional().describe("Why not"),
  hint: z.string().optional(),
});
export type ConfinementSupport = z.infer<typeof ConfinementSupport>;

export const ConfinementSettings = z.object({
  folders: z
    .record(z.string(), z.array(z.string()))
    .describe("By agent id: where it may write besides its project and the state that Bosun knows"),
  sockets: z.boolean().describe("Whether confined agents may open Unix sockets"),
});
export type ConfinementSettings = z.infer<typeof ConfinementSettings>;

const service = "sessions";
const callers = ["user"] as const;
const folder = z.strictObject({
  agent: z.string().min(1).max(200),
  folder: z.string().min(1).max(4096),
});

export const confinementOperations = {
  "confinement.check": {
    service,
    callers: ["user", "scheduler"],
    summary: "Whether a machine can confine an agent, found by trying",
    input: z.strictObject({
      machine: z.string().optional().describe("Default: that of `cwd`, else the host"),
      cwd: z.string().optional().describe("A place"),
    }),
    output: ConfinementSupport,
  },
  "confinement.set": {
    service,
    callers,
    summary: "Confine a session or free it, between turns. The next prompt starts its agent anew",
    input: z.strictObject({ session: z.string().min(1).max(200), confined: z.boolean() }),
    output: Session,
  },
  "confinement.settings": {
    service,
    callers,
    summary: "Change what confined agents may do from their next start, and return it all",
    input: z.strictObject({
      add: folder.optional(),
      remove: folder.optional(),
      sockets: z.boolean().optional(),
    }),
    output: ConfinementSettings,
  },
} as const satisfies Operations;
