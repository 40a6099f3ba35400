import { join } from "node:path";
import type { Protocol } from "puppeteer-core";
import type { CdpBrowser } from "puppeteer-core/internal/cdp/Browser.js";
import type { Chromium } from "../../chromium/chromium.ts";
import type { Jar } from "../jar.ts";
import type { Downloads, Job, Made } from "./downloads.ts";

/** Lists what a profile's pages download. `hold` keeps its Chromium running until each has ended. */
export function watchDownloads(
  browser: CdpBrowser,
  chromium: Chromium,
  downloads: Downloads,
  hold: (transfer: Promise<void>) => unknown,
): void {
  const connection = browser._connection;

  /** The event does not say in which storage it began, and the others refuse harmlessly. */
  const cancel = (guid: string): void => {
    for (const { id } of browser.browserContexts())
      connection.send("Browser.cancelDownload", { guid, browserContextId: id }).catch(() => {});
  };

  const follow = (guid: string, { signal, progress }: Job): Promise<Made> =>
    new Promise((resolve, reject) => {
      const end = (whole?: boolean): void => {
        connection.off("Browser.downloadProgress", onProgress);
        browser.off("disconnected", end);
        if (whole) resolve({ file: join(chromium.folder, guid) });
        else reject(new Error("It was not allowed, or broke off before its end."));
      };
      const onProgress = (news: Protocol.Browser.DownloadProgressEvent): void => {
        if (news.guid !== guid) return;
        progress({ bytes: news.receivedBytes, total: news.totalBytes || undefined });
        if (news.state !== "inProgress") end(news.state === "completed");
      };
      connection.on("Browser.downloadProgress", onProgress);
      browser.on("disconnected", end);
      signal.addEventListener("abort", () => cancel(guid));
    });

  connection.on("Browser.downloadWillBegin", ({ guid, url, suggestedFilename: name }) => {
    const facts = { kind: "download", state: "running", name, url } as const;
    hold(downloads.start(facts, (job) => follow(guid, job)).ended);
  });
}

export async function allowDownloads(
  { storage, folder }: Pick<Jar, "storage" | "folder">,
  allowed: boolean,
): Promise<void> {
  await (storage.browser() as CdpBrowser)._connection.send("Browser.setDownloadBehavior", {
    behavior: allowed ? "allowAndName" : "deny",
    browserContextId: storage.id,
    downloadPath: folder,
    // This switch is for all of Chromium, and not for the one storage.
    eventsEnabled: true,
  });
}
