import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Page } from "puppeteer-core";
import { launchBrowser } from "../../e2e/ui/browser.ts";
import type { Adapter } from "../hosts/adapter.ts";
import { percentile, sum } from "../probes.ts";
import { type Row, ownHostOf, ready } from "./row.ts";

// What runs in the page is given as text, as this code is checked without the browser's types.

/** Clicks a session's link, and resolves with the milliseconds until its last item is on screen. */
const timePaint = (session: string, last: number): string => `new Promise((resolve) => {
  const began = performance.now();
  document.querySelector('a[href="/sessions/${session}"]').click();
  const look = () => {
    const row = document.querySelector('[data-position="${last}"]');
    const shown = row?.checkVisibility({ visibilityProperty: true }) && row.getBoundingClientRect().top < innerHeight;
    if (shown) setTimeout(() => resolve(performance.now() - began));
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
})`;

const watchTasks = `window.longest = 0; new PerformanceObserver((tasks) => {
  for (const { duration } of tasks.getEntries()) longest = Math.max(longest, duration);
}).observe({ type: "longtask" })`;

export async function signIn(
  host: Adapter,
  prepare: (page: Page) => void = () => {},
): Promise<Page> {
  const page = await (await launchBrowser()).newPage();
  prepare(page);
  await page.goto((await ownHostOf(host).call("gateway.signInLink", {})).url, {
    waitUntil: "networkidle0",
  });
  return page;
}

/** A session with about that many items, and the position of its last tool call. */
async function sessionOf(host: Adapter, items: number): Promise<[session: string, last: number]> {
  const session = await host.newSession();
  await host.prompt(session, `tools ${items / 2}`);
  const page = await ownHostOf(host).call("sessions.items", { session, limit: 2 });
  return [session, page.items[0]?.position ?? 0];
}

/** All the script that the first screen fetches before any key or pointer is used. */
export const firstScreen: Row = async (host) => {
  await ready(host);
  const scripts: Promise<Uint8Array>[] = [];
  await signIn(host, (page) =>
    page.on(
      "response",
      (response) => response.url().endsWith(".js") && scripts.push(response.content()),
    ),
  );
  const sizes = (await Promise.all(scripts)).map((script) => gzipSync(script).length);
  return { kilobytes: sum(sizes) / 1000, files: sizes.length };
};

/** Opens a long and a short session in turns. The median of nine. */
export const paint: Row = async (host) => {
  await ready(host);
  const sessions = [await sessionOf(host, 100_000), await sessionOf(host, 100)];
  // Indexing follows a turn, and must not be timed with one session and not the other.
  await ownHostOf(host).call("sessions.find", { text: "hello" });
  const page = await signIn(host);
  const times = sessions.map((): number[] => []);
  for (let round = 0; round < 9; round++) {
    for (const [index, [session, last]] of sessions.entries()) {
      times[index]?.push(Number(await page.evaluate(timePaint(session, last))));
      await sleep(300);
    }
  }
  const [long = NaN, short = NaN] = times.map((each) => percentile(each, 0.5));
  return { long, short, ratio: long / short, first: times[0]?.[0] ?? NaN };
};

/** Types and scrolls for 30 s in a long session, while it and 19 others stream. */
export const typing: Row = async (host) => {
  await ready(host);
  const sessions: string[] = [];
  while (sessions.length < 19) sessions.push(await host.newSession());
  // Last, so that its link is at the top of the rail, which draws only what is in view.
  const [shown, last] = await sessionOf(host, 2000);
  sessions.push(shown);
  const page = await signIn(host);
  await page.evaluate(timePaint(shown, last));
  for (const session of sessions) void host.prompt(session, "stream 3000 50");

  const devtools = await page.createCDPSession();
  const heap = async (): Promise<number> => {
    await devtools.send("HeapProfiler.collectGarbage");
    return (await devtools.send("Runtime.getHeapUsage")).usedSize / 2 ** 20;
  };
  const work = async (seconds: number): Promise<void> => {
    for (const end = Date.now() + seconds * 1000; Date.now() < end;) {
      await page.keyboard.type("a few words ", { delay: 40 });
      for (const deltaY of [-400, -400, -400, 600, 600, 600]) await page.mouse.wheel({ deltaY });
    }
  };

  await page.focus("textarea");
  await page.mouse.move(800, 300);
  await work(5);
  const heapBefore = await heap();
  await page.evaluate(watchTasks);
  await work(30);
  const longestTask = Number(await page.evaluate("longest"));
  const typed = Number(await page.evaluate("document.querySelector('textarea').value.length"));
  if (typed === 0) throw new Error("Nothing was typed");
  return { longestTask, heapGrowth: (await heap()) - heapBefore, heapBefore, typed };
};
