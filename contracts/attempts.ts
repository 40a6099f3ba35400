import { z } from "zod";
import type { Feeds } from "./feed.ts";
import type { Operations } from "./operation.ts";
import { recordingLimits } from "./recording-limits.ts";

const text = z.string().max(recordingLimits.text);

/** An element as a person would describe it, which outlasts its page. */
export const Locator = z.strictObject({
  origin: text.describe("Of its frame"),
  role: z.string().min(1).max(60),
  name: text,
  section: text.optional().describe("The name of the form, dialog or section around it"),
  row: z.array(text).max(10).optional().describe("Texts in its row of a table or list"),
});
export type Locator = z.infer<typeof Locator>;

/** A step of `browser.act`, with nothing in it that lives only as long as a page. */
export const DurableStep = z.strictObject({
  action: z.enum([
    "navigate",
    "back",
    "forward",
    "reload",
    "click",
    "hover",
    "drag",
    "fill",
    "select",
    "press",
    "scroll",
    "wait",
    "upload",
    "dialog",
    "new_tab",
    "switch_tab",
    "close_tab",
  ]),
  target: Locator.optional(),
  onto: Locator.optional().describe("Where a drag ends"),
  url: text.optional().describe("What to open, or the page of the tab that is meant"),
  text: text.optional(),
  values: z.array(text).max(1000).optional().describe("Options to choose, or files to upload"),
  vault: z.strictObject({ resource: z.string().max(200), field: z.string().max(500) }).optional(),
  key: z.string().max(60).optional(),
  to: z.enum(["down", "up", "left", "right", "top", "bottom"]).optional(),
  double: z.boolean().optional(),
  gone: z.boolean().optional(),
  accept: z.boolean().optional(),
  seconds: z.number().min(0).max(300).optional(),
});
export type DurableStep = z.infer<typeof DurableStep>;

export const Gap = z.enum([
  "limit",
  "crash",
  "restart",
  "takeover",
  "interrupted",
  "stopped",
  "unseen",
]);
export type Gap = z.infer<typeof Gap>;

const link = { at: z.number(), hash: z.string().describe("SHA-256 of it and all before it") };

export const AttemptEvent = z.discriminatedUnion("kind", [
  z.strictObject({
    ...link,
    kind: z.literal("start"),
    attempt: z.string(),
    page: text.optional().describe("The one that was open already"),
  }),
  z.strictObject({
    ...link,
    kind: z.literal("step"),
    step: DurableStep,
    outcome: z.enum(["done", "refused", "failed"]),
    reason: text.optional(),
    allowedBy: text.optional(),
    milliseconds: z.number(),
    page: text.optional().describe("The one that was open afterwards"),
    status: z.int().optional().describe("That page's HTTP status"),
    errors: z.int().optional().describe("Console errors meanwhile"),
  }),
  z.strictObject({ ...link, kind: z.literal("gap"), gap: Gap }),
  z.strictObject({ ...link, kind: z.literal("end") }),
]);
export type AttemptEvent = z.infer<typeof AttemptEvent>;

export const Attempt = z.object({
  id: z.string(),
  owner: z.string(),
  session: z.string().optional(),
  name: z.string().describe("The one that it was given, or else its first site"),
  state: z.enum(["recording", "complete", "incomplete"]),
  steps: z.int(),
  gaps: z.array(Gap),
  startedAt: z.number(),
  endedAt: z.number().optional(),
  seal: z.string().optional().describe("This host's signature of its last hash"),
});
export type Attempt = z.infer<typeof Attempt>;

const Figures = z.object({
  attempt: z.string(),
  steps: z.int(),
  failed: z.int().describe("Steps that failed or were refused"),
  errors: z.int(),
  milliseconds: z.number().describe("Spent in its steps"),
  page: z.string().optional().describe("Where it ended"),
});

export const Comparison = z.object({
  passed: z.boolean(),
  reasons: z.array(z.string()).describe("Why it did not pass"),
  baseline: Figures,
  candidate: Figures,
  differences: z.array(z.object({ only: z.enum(["baseline", "candidate"]), step: DurableStep })),
});
export type Comparison = z.infer<typeof Comparison>;

const service = "browser";
const callers = ["agent", "user"] as const;
const session = z.string().min(1).max(200).optional().describe("Only this session's");
const attempt = z.string().min(1).max(200);
const side = z.union([
  attempt,
  z.strictObject({ file: z.string().max(recordingLimits.file).describe("An export's text") }),
]);

export const attemptOperations = {
  "attempts.list": {
    service,
    callers,
    reads: true,
    summary: "List recorded attempts in the browser, the latest first",
    input: z.strictObject({ session, limit: z.int().min(1).max(1000).default(20) }),
    output: z.array(Attempt),
  },
  "attempts.get": {
    service,
    callers,
    reads: true,
    summary: "Read a browser attempt's record, and verify it",
    input: z.strictObject({ session, attempt }),
    output: Attempt.extend({
      events: z.array(AttemptEvent),
      faults: z.array(z.string()).describe("Why it is not complete evidence"),
    }),
  },
  "attempts.finish": {
    service,
    callers,
    summary: "End the browser attempt being recorded. The next action begins another",
    input: z.strictObject({
      session,
      attempt: attempt.optional().describe("Default: the caller's own"),
      name: z.string().trim().min(1).max(200).optional(),
    }),
    output: Attempt,
  },
  "attempts.export": {
    service,
    callers,
    reads: true,
    summary: "Export a browser attempt as a JSON file",
    input: z.strictObject({ session, attempt }),
    output: z.object({ text: z.string(), bytes: z.int(), sha256: z.string() }),
  },
  "attempts.compare": {
    service,
    callers,
    reads: true,
    summary: "Compare two browser attempts. Incomplete or altered evidence fails",
    input: z.strictObject({
      session,
      baseline: side,
      candidate: side,
      foreign: z.boolean().default(false).describe("Accept files that this host did not seal"),
    }),
    output: Comparison,
  },
  "attempts.delete": {
    service,
    callers: ["user"],
    summary: "Delete an attempt that has ended",
    input: z.strictObject({ attempt }),
    output: z.strictObject({}),
  },
} as const satisfies Operations;

export const attemptFeeds = {
  "attempts.list": { service, callers: ["user"], summary: "Recorded attempts", row: Attempt },
} as const satisfies Feeds;
