import { z } from "zod";
import type { Feeds } from "./feed.ts";
import type { Operations } from "./operation.ts";
import { Receipt, Request } from "./requests.ts";

export const browserLimits = {
  observationBytes: 3000,
  mostBytes: 200_000,
  steps: 50,
  tabs: 10,
  contexts: 20,
  pendingSeconds: 300,
  downloadBytes: 2 ** 30,
  /** Console and network entries kept for each tab. */
  entries: 500,
  receipts: 5000,
} as const;

/** Who a storage context and its tabs belong to. */
export const Owner = z.object({
  id: z.string(),
  kind: z.enum(["session", "client"]).describe("`client`: the CLI, or an MCP client in no session"),
  session: z.string().optional(),
});
export type Owner = z.infer<typeof Owner>;

export const Tab = z.object({
  id: z.string(),
  owner: Owner,
  driver: z.string().describe("The id of the one owner who may act in it now"),
  url: z.string(),
  title: z.string(),
  current: z.boolean().describe("Whether its owner's calls go to it"),
  state: z.enum(["open", "dialog", "crashed"]),
});
export type Tab = z.infer<typeof Tab>;

/** What every action leaves. It never holds what was typed, or an address's path. */
export const ActionReceipt = z.object({
  id: z.string(),
  at: z.number(),
  owner: Owner,
  tab: z.string().optional(),
  action: z.string().describe("A step's action, `download`, or `crash` for Chromium's"),
  target: z.string().optional(),
  site: z.string().optional(),
  outcome: z.enum(["done", "refused", "failed"]),
  reason: z.string().optional(),
  allowedBy: z.string().optional().describe("The device or policy that allowed a sensitive act"),
  milliseconds: z.number(),
});
export type ActionReceipt = z.infer<typeof ActionReceipt>;

export const BrowserSettings = z.object({
  path: z.string().max(4096).describe("Chromium's program. Empty: look for one"),
  idleMinutes: z.number().positive().max(1440).describe("How long unused storage is kept"),
});
export type BrowserSettings = z.infer<typeof BrowserSettings>;

const ref = z.string("Give `ref`, as an observation shows it").max(40);
const text = z.string().max(100_000);
const url = z.string("Give `url`").max(32_768);
const tab = z.string("Give `tab`").max(40);
const step = <const Action extends string, Shape extends z.ZodRawShape>(
  action: Action,
  shape: Shape,
): z.ZodObject<{ action: z.ZodLiteral<Action> } & Shape, z.core.$strict> =>
  z.strictObject({ action: z.literal(action), ...shape });

export const Step = z.discriminatedUnion("action", [
  step("navigate", { url }),
  step("back", {}),
  step("forward", {}),
  step("reload", {}),
  step("click", { ref, double: z.boolean().optional() }),
  step("hover", { ref }),
  step("drag", { ref, to: ref }),
  step("fill", {
    ref,
    text: text.optional(),
    vault: z.strictObject({ resource: z.string().max(200), field: z.string().max(500) }).optional(),
  }).refine(
    (fill) => (fill.text === undefined) !== (fill.vault === undefined),
    "Give either `text` or `vault`",
  ),
  step("select", { ref, text: z.union([text, z.array(text).max(1000)]) }),
  step("press", { key: z.string("Give `key`").min(1).max(60), ref: ref.optional() }),
  step("scroll", {
    ref: ref.optional(),
    to: z.enum(["down", "up", "left", "right", "top", "bottom"]).optional(),
  }),
  step("wait", {
    text: text.min(1).optional(),
    gone: z.boolean().optional(),
    seconds: z.number().min(0).max(300).optional(),
  }),
  step("upload", { ref, files: z.array(z.string().max(4096)).min(1).max(50) }),
  step("dialog", { accept: z.boolean("Give `accept`"), text: text.optional() }),
  step("new_tab", { url: url.optional() }),
  step("switch_tab", { tab }),
  step("close_tab", { tab: tab.optional() }),
]);
export type Step = z.infer<typeof Step>;

const service = "browser";
const people = ["user"] as const;
const nothing = z.strictObject({});

export const BrowserReply = z.object({
  text: z.string(),
  image: z.string().optional().describe("A JPEG, in base64"),
  unfinished: z.literal(true).optional().describe("The steps go on. A lone `wait` hears their end"),
});
export type BrowserReply = z.infer<typeof BrowserReply>;

export const browserOperations = {
  "browser.requests": {
    service,
    callers: people,
    summary: "The sensitive acts that wait for an answer, oldest first",
    input: nothing,
    output: z.array(Request),
  },
  "browser.answer": {
    service,
    callers: people,
    summary: "Allow or deny a sensitive act in the browser. The first answer wins",
    input: z.strictObject({
      request: z.string().max(200),
      allow: z.boolean(),
      always: z.enum(["session", "project"]).optional(),
    }),
    output: nothing,
  },
} as const satisfies Operations;

const feed = { service, callers: people } as const;

export const browserFeeds = {
  "browser.crashes": { ...feed, summary: "Chromium's latest crash", row: ActionReceipt },
  "browser.requests": { ...feed, summary: "Sensitive acts that wait", row: Request },
  "browser.receipts": { ...feed, summary: "Every decision on a sensitive act", row: Receipt },
} as const satisfies Feeds;
