import type { Feeds } from "./feed.ts";
import type { Operations } from "./operation.ts";

export const machineOperations = {} as const satisfies Operations;

export const machineFeeds = {} as const satisfies Feeds;
