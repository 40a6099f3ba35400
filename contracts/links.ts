import type { Feeds } from "./feed.ts";
import type { Operations } from "./operation.ts";

export const linkOperations = {} as const satisfies Operations;

export const linkFeeds = {} as const satisfies Feeds;
