import type { Page } from "puppeteer-core/internal/api/Page.js";
import type { CdpBrowserContext } from "puppeteer-core/internal/cdp/BrowserContext.js";
import type { CdpPage } from "puppeteer-core/internal/cdp/Page.js";
import { browsingLimits } from "#contracts/browser-view.ts";
import { siteOf } from "../../network/addresses.ts";
import type { Tab } from "../../tabs/tab.ts";
import type { ProfileBrowser } from "../profile-browser.ts";
import type { Seat } from "../seat.ts";
import { Archive, type Saved } from "./archive.ts";
import { type Job, safeName } from "./downloads.ts";
import { type Link, gather, linksScript } from "./page.ts";
import { allowDownloads } from "./transfers.ts";

const loadedAs = (kinds: string): string => `performance.getEntriesByType("resource")
  .filter((entry) => ${kinds}.test(entry.name.replace(/[?#].*/, ""))).map((entry) => entry.name)`;

const mediaScript = `[
  ...[...document.querySelectorAll("img, video, audio")].map((each) => each.currentSrc || each.src),
  ...${loadedAs(String.raw`/\.(avif|gif|jpe?g|png|svg|webp)$/i`)}]`;

const codeScript = `[
  ...[...document.scripts].map((script) => script.src),
  ...[...document.styleSheets].map((sheet) => sheet.href),
  ...${loadedAs(String.raw`/\.(css|m?js)$/i`)}]`;

function fileOf(url: string, index: number, extension = ""): string {
  const name = new URL(url).pathname.split("/").findLast(Boolean) ?? "index";
  return `${index + 1}-${safeName(name)}${extension}`;
}

/** Through the tab itself, and so with its cookies and past the same guard. */
async function load(tab: Tab, url: string, room: number): Promise<Buffer> {
  if (!/^https?:/.test(url)) throw new Error("it is a stream, and not a file");
  const client = tab.page._client();
  const options = { disableCache: false, includeCredentials: true };
  const request = { frameId: tab.page.mainFrame()._id, url, options };
  const { resource } = await tab.guard(client.send("Network.loadNetworkResource", request));
  const handle = resource.stream;
  if (!handle)
    throw new Error(`it did not load (${resource.httpStatusCode ?? resource.netErrorName})`);
  const chunks: Buffer[] = [];
  // One byte past the room is enough for the archive to refuse it.
  for (let size = 0; size <= room;) {
    const { data, base64Encoded, eof } = await client.send("IO.read", { handle, size: 2 ** 20 });
    const chunk = Buffer.from(data, base64Encoded ? "base64" : "utf8");
    size += chunk.length;
    chunks.push(chunk);
    if (eof) break;
  }
  await client.send("IO.close", { handle });
  return Buffer.concat(chunks);
}

async function addResources(
  { tab, url: page }: Seat,
  script: string,
  archive: Archive,
): Promise<Saved> {
  const found = await gather<string | null>(tab, script);
  const urls = new Set(found.flatMap((url) => (url && !url.startsWith("data:") ? url : [])));
  for (const [index, url] of [...urls].entries())
    await archive.add(url, fileOf(url, index), () => load(tab, url, archive.room));
  return archive.finish(page);
}

export function media(seat: Seat, job: Job): Promise<Saved> {
  return addResources(seat, mediaScript, new Archive(job));
}

export async function code(seat: Seat, job: Job): Promise<Saved> {
  const { tab, secrets } = seat;
  const archive = new Archive(job);
  await archive.add(seat.url, "page.html", async () =>
    secrets.mask(await tab.guard(tab.page.content())),
  );
  return addResources(seat, codeScript, archive);
}

async function snapshotOf(page: Page): Promise<string> {
  return (await (page as CdpPage)._client().send("Page.captureSnapshot")).data;
}

/**
 * The page, and those of its origin that links lead to. They are opened with no cookies, so that
 * following a link cannot sign the person out or delete something of theirs.
 */
export async function site(seat: Seat, job: Job, browser: ProfileBrowser): Promise<Saved> {
  const { tab } = seat;
  const archive = new Archive(job);
  const start = tab.url.replace(/#.*/s, "");
  const urls = new Set([start]);
  const learn = (found: Link[]): void => {
    for (const { url } of found)
      if (siteOf(url) === siteOf(start)) urls.add(url.replace(/#.*/s, ""));
  };
  await archive.add(seat.url, fileOf(start, 0, ".mhtml"), () => tab.guard(snapshotOf(tab.page)));
  learn(await gather(tab, linksScript));
  await browser.during(async ({ browser: chromium }) => {
    const storage = (await chromium.createBrowserContext()) as CdpBrowserContext;
    try {
      await allowDownloads({ storage, folder: seat.folder }, false);
      const page = await storage.newPage();
      page.on("dialog", (dialog) => void dialog.accept().catch(() => {}));
      let index = 0;
      for (const url of urls) {
        if (url === start) continue;
        if (++index >= browsingLimits.copyPages) archive.leaveOut(url, "too many pages");
        else
          await archive.add(url, fileOf(url, index, ".mhtml"), async () => {
            const response = await page.goto(url, { timeout: 15_000, signal: job.signal });
            if (response && !response.ok()) throw new Error(`status ${response.status()}`);
            learn((await page.evaluate(linksScript)) as Link[]);
            return snapshotOf(page);
          });
      }
    } finally {
      await storage.close();
    }
  });
  return archive.finish(seat.url);
}
