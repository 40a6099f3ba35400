import { z } from "zod";
import { activityFeeds } from "./activity.ts";
import { confinementOperations } from "./confinement.ts";
import type { Feeds } from "./feed.ts";
import type { Operations } from "./operation.ts";
import { onMachine, place } from "./place-schema.ts";

export const executionLimits = { seconds: 3600, bytes: 32 * 2 ** 20 } as const;

export const AllowedProgram = z.object({
  name: z.string(),
  path: z.string().describe("Where it was found when it was allowed"),
});
export type AllowedProgram = z.infer<typeof AllowedProgram>;

export const Execution = z.object({
  code: z.int().nullable().describe("Null if it did not end by itself"),
  summary: z.string().describe("How it ended, such as `exited with status 1`"),
  stdout: z.string(),
  stderr: z.string(),
  cutShort: z.enum(["time", "output", "aborted"]).optional(),
});
export type Execution = z.infer<typeof Execution>;

const service = "workspace";
const callers = ["user"] as const;
const word = z
  .string()
  .max(100_000)
  .regex(/^[^\0]*$/, "A command cannot hold a null character");
const path = word.min(1).max(4096);
const job = z.string().regex(/^[\w-]{1,100}$/);
const machine = onMachine;
const deadline = (executionLimits.seconds + 30) * 1000;

const command = {
  program: path,
  args: z.array(word).max(10_000).default([]),
  input: z.string().optional().describe("For its stdin"),
  seconds: z.number().positive().max(executionLimits.seconds).optional().describe("Default: 30"),
  bytes: z
    .int()
    .positive()
    .max(executionLimits.bytes)
    .optional()
    .describe("For each of stdout and stderr. Default: 8 MiB"),
  encoding: z.enum(["utf8", "base64"]).default("utf8").describe("Of `input` and `stdout`"),
  job: job.optional().describe("A name of the caller's choice, for `exec.cancel`"),
};

export const executionOperations = {
  "exec.run": {
    service,
    callers,
    summary: "Run a program that is on the allowlist, with no shell",
    deadline,
    input: z.strictObject({ ...command, cwd: place(path) }),
    output: Execution,
  },
  "exec.open": {
    service,
    callers,
    summary: "Run any program, with no shell, in a working folder inside a scope",
    deadline,
    input: z.strictObject({
      ...command,
      scope: place(path),
      cwd: path.optional().describe("Absolute, or from the scope. Default: the scope"),
    }),
    output: Execution,
  },
  "exec.cancel": {
    service,
    callers,
    summary: "Stop a program, and all that it started",
    input: z.strictObject({ job, machine }),
    output: z.strictObject({}),
  },
  "exec.allowed": {
    service,
    callers,
    summary: "The allowlist. An empty one allows nothing",
    input: z.strictObject({ machine }),
    output: z.array(AllowedProgram),
  },
  "exec.allow": {
    service,
    callers,
    summary: "Put a program on the allowlist, at the path where it is found now",
    input: z.strictObject({
      program: path.describe("A name on the PATH, or an absolute path"),
      machine,
    }),
    output: AllowedProgram,
  },
  "exec.disallow": {
    service,
    callers,
    summary: "Take a program off the allowlist",
    input: z.strictObject({ program: path, machine }),
    output: AllowedProgram,
  },
  ...confinementOperations,
} as const satisfies Operations;

export const executionFeeds = { ...activityFeeds } as const satisfies Feeds;
