import { expect, onTestFinished, test } from "vitest";
import { sharedHost } from "../harness/fixtures.ts";
import { signal } from "../harness/processes.ts";
import { findChromium } from "../harness/programs.ts";
import { clientOf } from "../host-tools/client.ts";
import { sharedBrowser } from "../ui/fixtures.ts";
import { Driver } from "./driver.ts";
import { startSite } from "./site.ts";

const host = sharedHost();
const tabs = sharedBrowser();

test("a session shows its browser's request and its crash", async () => {
  const site = await startSite();
  onTestFinished(() => site.close());
  await host.call("browser.configure", { path: findChromium() });
  const [tab, talk] = await tabs.watching(host, "say ok");
  const driver = new Driver(await clientOf(talk));
  const view = await driver.open(
    site.add(
      `<form onsubmit="hit('paid');return false"><input aria-label=Amount value=12.50><button>Pay now</button></form>`,
    ),
  );

  const paid = driver.click(view, "Pay now");
  for (const text of ["asks to make a purchase", site.url, "12.50"])
    await tab.sees(text, "[aria-label='Browser request']");
  expect(await tab.violations()).toEqual([]);
  await tab.press("Allow once");
  expect(await paid).toContain('status "paid"');

  signal((await host.call("browser.status", {})).pid, "SIGKILL");
  await tab.sees("browser crashed");
});
