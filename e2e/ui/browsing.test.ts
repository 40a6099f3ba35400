import { afterAll, beforeAll, expect, test } from "vitest";
import { Driver } from "../browser/driver.ts";
import { loginForm, startSite } from "../browser/site.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { findChromium } from "../harness/programs.ts";
import { eventually } from "../harness/waiting.ts";
import { clientOf } from "../host-tools/client.ts";
import { sharedBrowser } from "./fixtures.ts";

const host = sharedHost();
const tabs = sharedBrowser();
let site;
beforeAll(async () => {
  site = await startSite();
  await host.call("browser.configure", { path: findChromium() });
});
afterAll(() => site.close());

const hit = (text) => eventually(text, () => site.hits.includes(text));
const at = (top) => `style="position:absolute;left:20px;top:${top}px;width:160px;height:30px"`;

/** A place on the page, as a place in the window that shows its picture. */
async function placeOf(tab, top) {
  const { x, y } = await (await tab.page.$("canvas")).boundingBox();
  return [x + 40, y + top + 15];
}

/** Waits until the picture fills its room, and shows the test pages' green. */
function shows(tab) {
  return tab.page.waitForFunction(() => {
    const canvas = document.querySelector("canvas");
    if (!canvas || Math.abs(canvas.width - canvas.parentElement.clientWidth) > 1) return false;
    const [red, green] = canvas.getContext("2d").getImageData(4, 4, 1, 1).data;
    return red < 225 && green > 245;
  });
}
const green = `<body style="background:#d0ffd0;height:4000px">`;

test("a person clicks, types and composes text in the live view", async () => {
  const url = site.add(`${green}
    <input ${at(80)} oninput="hit('text:' + encodeURIComponent(value))">`);
  const tab = await tabs.signedIn(host);
  const { mouse, keyboard } = tab.page;
  const click = async (top) => mouse.click(...(await placeOf(tab, top)));
  const devTools = await tab.page.createCDPSession();
  await tab.visit("/browser");
  await tab.sees("Enter an address to open a page");
  await tab.fill("Address", url);
  await keyboard.press("Enter");
  await shows(tab);

  await click(80);
  await keyboard.type("Hey");
  await keyboard.press("Backspace");
  await devTools.send("Input.imeSetComposition", {
    text: "ni",
    selectionStart: 2,
    selectionEnd: 2,
  });
  await devTools.send("Input.insertText", { text: "你" });
  await hit("text:He你");
  await hit("text:Hey");
  expect(site.hits).not.toContain("text:Heyy");
});

test("a link opens beside its session, and the tab is handed over, taken back and locked", async () => {
  const url = site.add(
    `${green}<button ${at(80)} onclick="hit('tapped')">Tap</button>${loginForm("/")}`,
  );
  const [tab, conversation] = await tabs.watching(host, `say ${url}`);
  const agent = new Driver(await clientOf(conversation));
  await tab.visit("/settings/browsing");
  await tab.click("input[value=built-in]");
  await tab.fill("New PIN", "2468");
  await tab.fill("New PIN, once more", "2468");
  await tab.press("Set the PIN");
  await tab.sees("Remove the lock");
  expect(await tab.violations()).toEqual([]);

  await tab.visit(`/sessions/${conversation.session}`);
  await tab.click(`[data-position] a[href="${url}"]`);
  await tab.page.waitForFunction(
    (wanted) => document.querySelector("[aria-label=Address]")?.value === wanted,
    {},
    url,
  );
  await tab.press("Hand over…");
  await tab.sees("It gets nothing else of that profile");
  await tab.press("Hand over");
  await tab.sees("Handed to");
  expect(await agent.read("observe")).toContain('button "Tap"');
  await tab.visit("/browser?side=chat");
  await tab.sees(url, ".chat");
  await tab.press("Take back");
  await tab.sees("Agents cannot see it");
  await expect(agent.read("observe")).rejects.toThrow("No page is open");

  await tab.visit("/browser");
  await tab.page.setViewport({ width: 360, height: 640, hasTouch: true });
  await shows(tab);
  await tab.page.touchscreen.tap(...(await placeOf(tab, 80)));
  await hit("tapped");

  await tab.press("Lock personal tabs");
  await tab.sees("are locked");
  expect(await tab.page.$("canvas")).toBeNull();
  await tab.fill("PIN", "2468");
  await tab.press("Unlock");
  await shows(tab);
});
