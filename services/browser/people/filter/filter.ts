import type { CdpBrowser } from "puppeteer-core/internal/cdp/Browser.js";
import type { BrowsingSettings } from "#contracts/browsing.ts";
import type { Seat } from "../seat.ts";
import { hostsOf, isBlocked } from "./hosts.ts";

const hostOf = (url: string): string => (URL.canParse(url) ? new URL(url).hostname : "");

/**
 * Filters all of a Chromium's frames and workers. Only requests that name a listed host are held
 * for a look. Returns the function that takes up changed settings.
 */
export function filterRequests(
  { _connection: connection }: CdpBrowser,
  settings: () => BrowsingSettings,
  seatOf: (frame: string) => Seat | undefined,
): () => Promise<unknown> {
  let hosts: string[] = [];
  connection.on("Fetch.requestPaused", ({ requestId, request, frameId, resourceType }) => {
    const seat = seatOf(frameId);
    const host = hostOf(request.url);
    // A tab that a link has just opened is not known yet, and a frame inside a page always is.
    const isVisit =
      resourceType === "Document" && (!seat || seat.tab.page.mainFrame()._id === frameId);
    const blocked = !isVisit && isBlocked(hosts, host, hostOf(seat?.tab.url ?? ""));
    if (blocked) seat?.blocked.set(host, (seat.blocked.get(host) ?? 0) + 1);
    const sent = blocked
      ? connection.send("Fetch.failRequest", { requestId, errorReason: "BlockedByClient" })
      : connection.send("Fetch.continueRequest", { requestId });
    sent.catch(() => {});
  });
  return () => {
    hosts = hostsOf(settings());
    const patterns = hosts.map((host) => ({ urlPattern: `*${host}*` }));
    return hosts.length > 0
      ? connection.send("Fetch.enable", { patterns })
      : connection.send("Fetch.disable");
  };
}
