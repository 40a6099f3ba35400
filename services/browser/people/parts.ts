import type { EventEmitter } from "node:events";
import type { BrowsingSettings, Profile } from "#contracts/browsing.ts";
import type { Service } from "#runtime/service.ts";
import type { Collection } from "#runtime/store/collection.ts";
import type { Settings } from "#runtime/store/settings.ts";
import type { Receipts } from "../actions/receipts.ts";
import type { Chromium } from "../chromium/chromium.ts";
import type { Contexts } from "../tabs/contexts.ts";
import type { History } from "./library/history.ts";
import type { Lock } from "./lock/lock.ts";
import type { Downloads } from "./saving/downloads.ts";

/** What the agents' side of the service shares with the people's. */
export interface AgentSide {
  contexts: Contexts;
  chromium: Chromium;
  receipts: Receipts;
}

export type Topic = "state" | "tabs" | "bookmarks" | "downloads";

export interface Parts extends AgentSide {
  service: Service;
  settings: Settings<BrowsingSettings>;
  profiles: Collection<Profile>;
  lock: Lock;
  history: History;
  downloads: Downloads;
  /** Each event has the feed of that name look again. */
  news: EventEmitter<Record<Topic, []>>;
}
