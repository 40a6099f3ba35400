import { beforeAll, expect, test } from "vitest";
import { Conversation } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { tools } from "../harness/paths.ts";
import { patience } from "../harness/waiting.ts";
import { sharedBrowser } from "./fixtures.ts";
import type { Tab } from "./tab.ts";

const host = sharedHost();
const tabs = sharedBrowser();
const scroller = "[aria-label=Timeline]";

beforeAll(async () => {
  await host.call("agents.add", {
    agent: "stream",
    command: [host.scratch.node, tools.streamAgent],
  });
});

/** Scrolls until an item is rendered. Returns the positions that did not follow the row above. */
function scrollUntil(tab: Tab, position: number, step: number): Promise<number[]> {
  return tab.page.$eval(
    scroller,
    async (element, wanted, pixels) => {
      const strays: number[] = [];
      for (;;) {
        const rows = [...element.querySelectorAll<HTMLElement>("[data-position]")];
        const shown = rows.map((row) => Number(row.dataset.position));
        strays.push(
          ...shown.filter(
            (one, index) => index > 0 && ![one, one - 1].includes(shown[index - 1] ?? 0),
          ),
        );
        const passed = shown.some((one) => (pixels < 0 ? one <= wanted : one >= wanted));
        if (passed) return strays;
        element.scrollBy(0, pixels);
        await new Promise(requestAnimationFrame);
      }
    },
    position,
    step,
  );
}

async function atEnd(tab: Tab): Promise<void> {
  await tab.page.waitForFunction(
    (element) => element && element.scrollHeight - element.scrollTop - element.clientHeight < 2,
    {},
    await tab.page.$(scroller),
  );
}

// A tab shows up to 1000 items as it follows, pages by 100, and keeps 500 on each side of the view.

test("a long timeline opens at its end, pages with no gap, reveals any item, and deletes with no hole", async () => {
  const conversation = await Conversation.start(host, "tools 2", { agent: "stream" });
  await conversation.result();
  await conversation.run("tools 510");
  const { turn } = await conversation.run("tools 90");
  const { length } = await conversation.items();
  expect(length).toBeGreaterThan(1200);

  const tab = await tabs.signedOut(host);
  await tab.signInAt(`/sessions/${conversation.session}`);
  await tab.sees("Done in");
  await atEnd(tab);
  expect((await tab.texts("[data-position]")).length).toBeLessThan(100);

  expect(await scrollUntil(tab, 1, -500)).toEqual([]);
  expect(await scrollUntil(tab, length, 500)).toEqual([]);

  for (const position of [600, 1]) {
    await tab.visit(`/sessions/${conversation.session}?at=${position}`);
    const item = await tab.page.locator(`[data-position='${position}'][aria-current]`).waitHandle();
    await expect
      .poll(() => item.isIntersectingViewport({ threshold: 0.5 }), { timeout: patience })
      .toBe(true);
  }

  for (const deleted of [turn, turn - 1])
    await host.call("sessions.deleteTurn", { session: conversation.session, turn: deleted });
  await tab.visit(`/sessions/${conversation.session}`);
  await tab.sees("tools 2", "[data-kind=user]");
  await conversation.run("tools 1");
  await tab.lists("[data-kind=user]", ["tools 2", "tools 1"]);
});

test("a reader far back stays put as turns arrive, gets their requests, and can jump to the end", async () => {
  const [tab, conversation] = await tabs.watching(
    host,
    Array(600).fill("say a ;; think b").join(" ;; "),
  );
  await conversation.result();
  await tab.sees("Done in");
  await atEnd(tab);
  await scrollUntil(tab, 300, -700);

  await conversation.send("ask git push");
  await tab.sees("git push", "[aria-label='Permission request']");
  await tab.press("Allow once");
  await conversation.result();
  const shown = await tab.page.$eval("[data-position]", (row) => row.getAttribute("data-position"));
  expect(Math.abs(Number(shown) - 300)).toBeLessThan(50);

  await tab.press("Jump to latest");
  await tab.sees("once", "[data-kind=agent]");
  await atEnd(tab);
});

test("the view follows a stream until the wheel turns up", async () => {
  const [tab, conversation] = await tabs.watching(host, "count 3000 0 a ;; flow end");
  await tab.sees(" w1");
  await atEnd(tab);
  await tab.page.hover(scroller);
  await tab.page.mouse.wheel({ deltaY: -300 });
  await tab.page.waitForSelector("[aria-label='Jump to latest']");
  conversation.open("end");
  await conversation.result();
  await tab.seesNo("Stop", "button");
  const below = await tab.page.$eval(
    scroller,
    (view) => view.scrollHeight - view.scrollTop - view.clientHeight,
  );
  expect(below).toBeGreaterThan(100);
});

test("the view is still at the end after a flood of text", async () => {
  const [tab, conversation] = await tabs.watching(host, "hello", { agent: "stream" });
  await conversation.run("stream 8000 0");
  await tab.sees("[007999 ");
  await atEnd(tab);
  expect(await tab.page.$("[aria-label='Jump to latest']")).toBeNull();
});

test("a code block that is split across items stays code, with no line broken", async () => {
  const lines = Array.from({ length: 4000 }, (_, line) => `# line ${line} of *code*`);
  const content = { type: "text", text: ["```sh", ...lines, "```", "After."].join("\n") };
  const update = JSON.stringify({ sessionUpdate: "agent_message_chunk", content });
  const [tab, conversation] = await tabs.watching(host, `update ${update}`);
  await tab.sees("Done in");
  expect(
    (await conversation.items()).filter(({ kind }) => kind === "agent").length,
  ).toBeGreaterThan(1);

  // With short blocks, every row is in view at once.
  await tab.page.addStyleTag({ content: "pre { max-height: 2rem }" });
  await tab.sees("# line 0 of", "pre");
  await tab.sees("# line 3999 of", "pre");
  expect((await tab.texts("pre")).join("\n").split("\n")).toEqual(lines);
  expect(await tab.texts(".prose > p")).toEqual(["After."]);
});
