import { z } from "zod";
import type { Operations } from "./operation.ts";
import { place } from "./place-schema.ts";

// A stage is one piece of a run's work in a worktree: it is entered at a commit, and sealed as one.
// Each of these can be sent again after a crash.

export const longestCommandSeconds = 12 * 60 * 60;

const service = "workspace";
const callers = ["scheduler"] as const;
const deadline = 900_000;
const cwd = place(z.string().min(1));
const name = z.string().regex(/^[\w-]{1,100}$/);
const commit = z.string().regex(/^[\da-f]{40,64}$/);
const copied = z.boolean().describe("Whether the run began from a copy. Git may track it by now");

const stage = {
  cwd,
  run: name,
  stage: name,
  message: z.string().describe("For a commit, if one is needed"),
  unresolved: z.array(z.string()).default([]).describe("Files that may still hold conflict marks"),
};

const Staged = z.object({ commit, conflicts: z.array(z.string()) });

export const stageOperations = {
  "stages.begin": {
    service,
    callers,
    deadline,
    summary: "Hold a folder's files as a commit, changing nothing there. It need be no repository",
    input: z.strictObject({
      cwd,
      run: name,
      branch: z.string().optional().describe("Take this local branch instead"),
    }),
    output: z.object({
      project: cwd.describe("The folder to make worktrees from"),
      copyOf: cwd.optional().describe("The folder itself, if that is another"),
      branch: z.string().optional(),
      commit,
      account: z.string(),
    }),
  },
  "stages.enter": {
    service,
    callers,
    deadline,
    summary: "Give a worktree the merge of some commits, with marks where they conflict",
    input: z.strictObject({
      ...stage,
      commits: z.array(commit).min(1),
      last: commit.optional().describe("What it was last given or sealed as"),
      donors: z.array(cwd).default([]).describe("Worktrees whose ignored files it gets too"),
      copyOf: cwd.optional().describe("The project that it is to count as a worktree of"),
      since: commit.optional().describe("Count the files that differ from this"),
    }),
    output: Staged.extend({
      changed: z.int().optional(),
      saved: z.string().optional().describe("The ref that holds edits which had to make way"),
    }),
  },
  "stages.seal": {
    service,
    callers,
    deadline,
    summary: "Commit all of a worktree's files, on its own branch",
    input: z.strictObject({ ...stage, from: commit }),
    output: Staged.extend({ changed: z.int() }),
  },
  "stages.run": {
    service,
    callers,
    deadline: (longestCommandSeconds + 60) * 1000,
    summary: "Run a program at most once, with no shell, and keep the end of its output",
    input: z.strictObject({
      cwd,
      job: name,
      argv: z.array(z.string()).min(1),
      env: z.record(z.string(), z.string()),
      stdin: z.string().optional(),
      seconds: z.number().positive().max(longestCommandSeconds),
      characters: z.int().positive(),
      confined: z.boolean(),
    }),
    output: z.object({
      code: z.int().nullable(),
      summary: z.string(),
      stdout: z.string(),
      stderr: z.string(),
    }),
  },
  "stages.stop": {
    service,
    callers,
    summary: "End such a program, or keep it from beginning",
    input: z.strictObject({ cwd, job: name }),
    output: z.strictObject({}),
  },
  "stages.apply": {
    service,
    callers,
    deadline,
    summary: "Make in a folder the changes between two commits: all of them, or none",
    input: z.strictObject({
      cwd,
      copied,
      branch: z.string().optional().describe("As `stages.begin` gave it"),
      from: commit,
      to: commit,
    }),
    output: z.object({ changed: z.int() }),
  },
  "stages.forget": {
    service,
    callers,
    summary: "Drop the refs that hold a run's commits",
    input: z.strictObject({ cwd, copied, run: name }),
    output: z.strictObject({}),
  },
} as const satisfies Operations;
