import type { Feeds } from "./feed.ts";
import type { Operations } from "./operation.ts";

export const machineAccessOperations = {} as const satisfies Operations;

export const machineAccessFeeds = {} as const satisfies Feeds;
