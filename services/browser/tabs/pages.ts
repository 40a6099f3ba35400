import type { Protocol } from "puppeteer-core";
import type { CreatePageOptions } from "puppeteer-core/internal/api/Browser.js";
import type { CdpBrowser } from "puppeteer-core/internal/cdp/Browser.js";
import type { CdpBrowserContext } from "puppeteer-core/internal/cdp/BrowserContext.js";
import type { CdpPage } from "puppeteer-core/internal/cdp/Page.js";
import { BosunError } from "#contracts/errors.ts";

const tries = 3;

/** Hears of each page that another opens. DevTools is never one: it could drive any tab. */
export function onPopup(storage: CdpBrowserContext, hear: (page: CdpPage) => void): void {
  storage.on("targetcreated", async (target) => {
    if (!target.opener() || target.url().startsWith("devtools:")) return;
    const page = await target.page().catch(() => null);
    if (page) hear(page as CdpPage);
  });
}

/**
 * A new page gets the process that Chromium keeps spare. What killed another page may have killed
 * that too, and then the page crashes before Puppeteer knows it, which would wait for 30 seconds.
 */
export async function openPage(
  storage: CdpBrowserContext,
  options?: CreatePageOptions,
): Promise<CdpPage> {
  const connection = (storage.browser() as CdpBrowser)._connection;
  const fresh = new Set<string>();
  let giveUp = (): void => {};
  const onCreated = ({ targetInfo }: Protocol.Target.TargetCreatedEvent): void => {
    const { type, browserContextId, openerId, targetId } = targetInfo;
    const { id } = storage;
    if (type === "page" && !openerId && (!id || id === browserContextId)) fresh.add(targetId);
  };
  const onCrashed = ({ targetId }: Protocol.Target.TargetCrashedEvent): void => {
    if (!fresh.delete(targetId)) return;
    connection.send("Target.closeTarget", { targetId }).catch(() => {});
    giveUp();
  };
  connection.on("Target.targetCreated", onCreated).on("Target.targetCrashed", onCrashed);
  try {
    for (let attempt = 1; attempt <= tries; attempt++) {
      const crashed = new Promise<void>((resolve) => (giveUp = resolve));
      const opening = storage.newPage(options);
      const page = await Promise.race([opening, crashed]);
      if (page) return page as CdpPage;
      opening.then((late) => late.close()).catch(() => {});
    }
  } finally {
    connection.off("Target.targetCreated", onCreated).off("Target.targetCrashed", onCrashed);
  }
  throw new BosunError("failed", "Each new tab crashes at once.", "The host may be out of memory.");
}
