import type { Feeds } from "./feed.ts";
import type { Operations } from "./operation.ts";

export const taskOperations = {} as const satisfies Operations;

export const taskFeeds = {} as const satisfies Feeds;
