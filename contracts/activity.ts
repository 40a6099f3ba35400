import { z } from "zod";
import type { Feeds } from "./feed.ts";
import { place } from "./place-schema.ts";

export const Asker = z.object({
  by: z.enum(["user", "agent", "bosun"]).describe("`bosun` is its own housekeeping"),
  session: z.string().optional(),
});
export type Asker = z.infer<typeof Asker>;

export const ActivityEnding = z.object({
  how: z
    .enum([
      "exited",
      "signal",
      "unstartable",
      "time",
      "output",
      "stopped",
      "lost",
      "completed",
      "failed",
      "denied",
    ])
    .describe("`lost`: what watched it died first. The last three are as an agent reported"),
  code: z.int().optional(),
  signal: z.string().optional(),
});
export type ActivityEnding = z.infer<typeof ActivityEnding>;

/** One command. Its environment, input and output are never part of this. */
export const Activity = Asker.extend({
  id: place(z.string()),
  kind: z
    .enum(["program", "agent", "terminal", "reported"])
    .describe("`reported`: an agent says that it ran this itself, and Bosun did not see it run"),
  argv: z.array(z.string()).describe("With secrets masked. A reported command is one line"),
  cwd: place(z.string()),
  confined: z.literal(true).optional().describe("It runs in a sandbox"),
  startedAt: z.number(),
  waiting: z.literal(true).optional().describe("For a person's permission"),
  endedAt: z.number().optional(),
  ending: ActivityEnding.optional().describe("Absent while it runs"),
});
export type Activity = z.infer<typeof Activity>;

const feed = { callers: ["user"], row: Activity } as const;
const summary = "The commands that this service runs, and the latest that have ended";

export const activityFeeds = {
  "activity.sessions": { ...feed, service: "sessions", summary },
  "activity.workspace": { ...feed, service: "workspace", summary },
  "activity.browser": { ...feed, service: "browser", summary },
  "activity.vault": { ...feed, service: "vault", summary },
} as const satisfies Feeds;
