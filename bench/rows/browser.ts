import { setTimeout as sleep } from "node:timers/promises";
import { refOf } from "../../e2e/browser/driver.ts";
import { startSite } from "../../e2e/browser/site.ts";
import { type AgentBrowser, meter } from "../browsers/browser.ts";
import { type Shape, addShape } from "../browsers/shapes.ts";
import { percentile } from "../probes.ts";
import type { Figures } from "./row.ts";

const rounds = 7;
const row = "Customer 377";

/** Medians of seven rounds. The site confirms each log-in and click, and `lost` counts those that it did not see. */
export function browsing(shape: Shape): (browser: AgentBrowser) => Promise<Figures> {
  return async (browser) => {
    const site = await startSite();
    addShape(site, shape);
    const refIn = (reply: string, what: string, after = ""): string =>
      refOf(reply, what, after, browser.ref);
    const samples: Record<string, number[]> = {};
    const note = (name: string, value: number): unknown => (samples[name] ??= []).push(value);
    async function time<T>(name: string, work: () => Promise<T>, unit = 1): Promise<T> {
      const began = performance.now();
      const result = await work();
      note(name, (performance.now() - began) / unit);
      return result;
    }
    let lost = 0;
    async function confirm(...hits: string[]): Promise<void> {
      for (let waits = 0; waits < 100 && site.hits.length < hits.length; waits++) await sleep(20);
      if (site.hits.splice(0).join() !== hits.join()) lost++;
    }

    await time("first", () => browser.navigate(`${site.url}/login`));
    for (let round = 0; round < rounds; round++) {
      await browser.navigate(`${site.url}/list`);
      const view = await time("observe", () => browser.observe());
      note("bytes", Buffer.byteLength(view));
      const edit = refIn(view.includes(row) ? view : await browser.find(row), 'button "Edit"', row);
      await time("click", () => browser.click(edit));
      await confirm("edit-377");
    }
    for (let round = 0; round < rounds; round++) {
      meter.calls = 0;
      const task = async (): Promise<void> => {
        await browser.logIn(`${site.url}/login`, refIn);
        await browser.click(refIn(await browser.find(row), 'button "Edit"', row));
      };
      await time("seconds", task, 1000);
      note("calls", meter.calls);
      await confirm("email=ada&password=dummy", "edit-377");
    }
    const medians = Object.entries(samples).map(([name, values]) => [
      name,
      percentile(values, 0.5),
    ]);
    return { ...Object.fromEntries(medians), toolBytes: browser.toolBytes, lost };
  };
}
