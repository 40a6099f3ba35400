import type { Feeds } from "./feed.ts";
import type { Operations } from "./operation.ts";

export const browserOperations = {} as const satisfies Operations;

export const browserFeeds = {} as const satisfies Feeds;
