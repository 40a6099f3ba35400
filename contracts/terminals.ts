import { z } from "zod";
import type { Feeds } from "./feed.ts";
import type { Operations } from "./operation.ts";
import { place } from "./place-schema.ts";
import { terminalLimits } from "./terminal-messages.ts";

const SignIn = z.strictObject({ agent: z.string(), profile: z.string().optional() });

export const Terminal = z.object({
  id: place(z.string()),
  name: z.string(),
  session: z.string().optional(),
  signIn: SignIn.optional().describe("In place of a session: the agent whose sign-in it runs"),
  cwd: place(z.string()),
  pid: z.int().describe("Of its shell"),
  startedAt: z.number(),
  ended: z
    .object({
      how: z
        .enum(["exited", "stopped", "lost"])
        .describe("`stopped`: by `bosun down`. `lost`: to a crash. Only `exited` keeps its screen"),
      code: z.int().optional(),
      signal: z.string().optional(),
      at: z.number(),
    })
    .optional(),
});
export type Terminal = z.infer<typeof Terminal>;

const service = "workspace";
const callers = ["user"] as const;
const nothing = z.strictObject({});
const terminal = place(z.string().max(100));
const session = z.string().min(1).max(200);
const size = {
  columns: z.int().min(2).max(terminalLimits.columns).default(80),
  rows: z.int().min(1).max(terminalLimits.rows).default(24),
};

export const terminalOperations = {
  "terminals.open": {
    service: "sessions",
    callers,
    summary: "Start the user's shell in a session's folder, in a new terminal",
    input: z.strictObject({ session, ...size }),
    output: Terminal,
  },
  "terminals.signIn": {
    service: "sessions",
    callers,
    summary: "Run an agent's sign-in in a new terminal. The agent is checked when that ends",
    input: z.strictObject({
      ...SignIn.shape,
      machine: z.string().optional().describe("Default: the host"),
      method: z.string().optional().describe("One of its `terminalMethods`. Default: its command"),
      ...size,
    }),
    output: Terminal,
  },
  "terminals.list": {
    service,
    callers: ["user", "sessions"],
    summary: "The terminals of a session, or all, oldest first",
    unplaced: "all",
    input: z.strictObject({ session: session.optional() }),
    output: z.array(Terminal),
  },
  "terminals.attach": {
    service,
    callers,
    summary: "A terminal's screen and then its output, as JSON lines. Over a WebSocket, also type",
    input: z.strictObject({ terminal }),
    output: "bytes",
  },
  "terminals.text": {
    service,
    callers,
    summary: "The last lines of a terminal, as plain text",
    input: z.strictObject({ terminal, lines: z.int().min(1).default(200) }),
    output: z.object({ text: z.string() }),
  },
  "terminals.close": {
    service,
    callers: ["user", "sessions"],
    summary: "End a terminal and all that it started, and drop its screen",
    input: z.strictObject({ terminal }),
    output: nothing,
  },
  "terminals.start": {
    service,
    callers: ["sessions"],
    summary: "Start a program in a new terminal: by default, the user's shell",
    input: z.strictObject({
      session: session.optional(),
      signIn: SignIn.optional(),
      name: z.string().optional(),
      cwd: place(z.string()),
      program: z
        .strictObject({
          command: z.string(),
          args: z.array(z.string()),
          env: z.record(z.string(), z.string()),
        })
        .optional(),
      ...size,
    }),
    output: Terminal,
  },
} as const satisfies Operations;

export const terminalFeeds = {
  "terminals.list": {
    service,
    callers: ["user", "sessions"],
    summary: "Every terminal",
    row: Terminal,
  },
} as const satisfies Feeds;
