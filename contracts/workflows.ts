import type { Feeds } from "./feed.ts";
import type { Operations } from "./operation.ts";

export const workflowOperations = {} as const satisfies Operations;

export const workflowFeeds = {} as const satisfies Feeds;
