import type { Feeds } from "./feed.ts";
import type { Operations } from "./operation.ts";

export const poolOperations = {} as const satisfies Operations;

export const poolFeeds = {} as const satisfies Feeds;
