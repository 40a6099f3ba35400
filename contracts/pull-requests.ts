import { z } from "zod";
import type { Feeds } from "./feed.ts";
import { ChangedFile, gitOperations, slowGitSeconds } from "./git.ts";
import type { Operations } from "./operation.ts";
import { place } from "./place-schema.ts";

/** Why GitHub cannot be asked at all. */
export const Obstacle = z.enum(["no-gh", "signed-out", "no-remote"]);
export type Obstacle = z.infer<typeof Obstacle>;

export const Check = z.object({
  name: z.string(),
  state: z.enum(["failed", "pending", "passed", "skipped"]),
  url: z.string().optional(),
});
export type Check = z.infer<typeof Check>;

/** A comment on the whole pull request or on a line of it, or a review. */
export const Remark = z.object({
  id: z.string(),
  author: z.string(),
  body: z.string(),
  at: z.number(),
  verdict: z.enum(["approved", "changes"]).optional(),
  place: z.string().optional().describe("The file, and its line if that is still there"),
  hunk: z.string().optional(),
});
export type Remark = z.infer<typeof Remark>;

export const PullRequest = z.object({
  number: z.int(),
  url: z.string(),
  title: z.string(),
  state: z.enum(["draft", "open", "merged", "closed"]),
  base: z.string(),
  head: z.string().describe("The commit that it is at"),
  conflicting: z
    .boolean()
    .describe("With its base. GitHub finds that out some seconds after a push"),
  checks: z.array(Check),
  comments: z.array(Remark),
});
export type PullRequest = z.infer<typeof PullRequest>;

/** What would be published. */
export const Proposal = z.object({
  repository: z.string().describe("Its address on GitHub"),
  remote: z.string().describe("Where the branch is pushed"),
  branch: z.string(),
  head: z.string(),
  base: z.string(),
  baseRef: z.string().describe("What `git.diff` compares the branch with"),
  title: z.string().describe("A suggestion, as is the body"),
  body: z.string(),
  commits: z.array(z.object({ id: z.string(), subject: z.string() })),
  files: z.array(ChangedFile),
  uncommitted: z.int().describe("Files that are left out"),
});
export type Proposal = z.infer<typeof Proposal>;

export const ReminderSettings = z.object({
  enabled: z.boolean(),
  mode: z
    .enum(["separate", "smart"])
    .describe("A turn of its own at once, or ahead of the next prompt"),
  lines: z.int().min(0).describe("It takes more added and deleted lines than this"),
});
export type ReminderSettings = z.infer<typeof ReminderSettings>;

const cwd = place(z.string().min(1));
const branch = z
  .string()
  .trim()
  .min(1)
  .max(250)
  .regex(/^[^-\s][^\s]*$/, "That is no branch's name");
const reading = { service: "workspace", callers: ["user", "sessions"], deadline: 300_000 } as const;
const acting = { ...reading, callers: ["user"], deadline: (slowGitSeconds + 300) * 1000 } as const;
const drafting = { service: "sessions", callers: ["user"], deadline: 420_000 } as const;

const draft = z.strictObject({
  session: z.string().min(1).describe("Its agent drafts, and sees its last messages"),
  cwd: cwd.optional().describe("Default: the session's"),
  job: z.string().min(1).max(200).optional().describe("A new name, for `composer.cancel`"),
});

export const pullRequestOperations = {
  "pullRequests.get": {
    ...reading,
    summary: "The current branch's pull request, with its checks and comments",
    input: z.strictObject({ cwd }),
    output: z.object({ obstacle: Obstacle.optional(), pullRequest: PullRequest.optional() }),
  },
  "pullRequests.preview": {
    ...reading,
    summary: "What a pull request of the current branch would hold. Nothing is pushed",
    input: z.strictObject({ cwd, base: branch.optional() }),
    output: Proposal,
  },
  "pullRequests.create": {
    ...acting,
    summary: "Push the current branch and open a pull request, unless it has an open one",
    input: z.strictObject({
      cwd,
      head: z.string().min(1).describe("From the preview. Refused if the branch has moved since"),
      base: branch,
      title: z.string().trim().min(1, "Write a title").max(256),
      body: z.string().max(65_536).default(""),
      draft: z.boolean().default(false),
    }),
    output: z.object({ number: z.int(), url: z.string(), existed: z.boolean() }),
  },
  "pullRequests.prompt": {
    ...reading,
    summary: "A prompt that quotes a failed check with its log, a comment, or the conflicts",
    input: z.strictObject({
      cwd,
      about: z.union([
        z.strictObject({ check: z.string() }),
        z.strictObject({ comment: z.string() }),
        z.literal("conflicts"),
      ]),
    }),
    output: z.object({ prompt: z.string() }),
  },
  "pullRequests.cleanUp": {
    ...acting,
    summary: "After the merge, go back to the base, bring that up to date and delete the branch",
    input: z.strictObject({ cwd }),
    output: z.object({
      base: z.string(),
      worktree: place(z.string())
        .optional()
        .describe("Nothing was changed: remove this worktree instead"),
    }),
  },
  "pullRequests.draft": {
    ...drafting,
    summary: "Have the agent draft the title and body of a pull request",
    input: draft.extend({ base: branch.optional() }),
    output: z.object({ title: z.string(), body: z.string() }),
  },
  "commits.draft": {
    ...drafting,
    summary: "Have the agent draft a message for what `git.commit` would take",
    input: draft.extend({ take: gitOperations["git.commit"].input.shape.take }),
    output: z.object({ message: z.string() }),
  },
  "commits.uncommitted": {
    ...reading,
    summary: "How many lines differ from the last commit, untracked files included",
    input: z.strictObject({ cwd }),
    output: z.object({ added: z.int(), removed: z.int() }),
  },
  "commits.reminder": {
    service: "sessions",
    callers: ["user"],
    summary: "Change the commit reminder's settings given, and return them all",
    input: ReminderSettings.partial().strict(),
    output: ReminderSettings.extend({
      instruction: z
        .string()
        .describe("Change it with `instructions.save`, by the id commit_changes"),
    }),
  },
} as const satisfies Operations;

export const pullRequestFeeds = {} as const satisfies Feeds;
