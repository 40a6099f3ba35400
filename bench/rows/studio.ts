import { Repository } from "../../e2e/harness/repository.ts";
import { node, studioPath, workflowFile } from "../../e2e/ui/studio.ts";
import { percentile } from "../probes.ts";
import { type Row, ownHostOf, ready } from "./row.ts";
import { signIn } from "./ui.ts";

/** Each step needs the first, and one a little before itself. */
function workflowOf(count: number): string {
  const steps = Array.from({ length: count }, (_, index) => {
    const needs = [...new Set([0, Math.max(0, index - 1 - (index % 4))])].map((need) => `s${need}`);
    const prompt = `|\n      Do part ${index} of the work,\n      and say what you did.`;
    return `  # Part ${index}.\n  - id: s${index}\n    needs: [${index ? needs : ""}]\n    prompt: ${prompt}\n`;
  });
  return `name: Large\nagent: fault\nsteps:\n${steps.join("")}`;
}

/** The page's own time, in ms, for each thing done in the studio to a workflow of 200 steps. */
export const studio: Row = async (host) => {
  await ready(host);
  const project = Repository.create(ownHostOf(host).scratch, { [workflowFile]: workflowOf(200) });
  const page = await signIn(host);
  const devtools = await page.createCDPSession();
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });

  async function spent(): Promise<number> {
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  }

  async function median(act: () => Promise<unknown>): Promise<number> {
    const times: number[] = [];
    while (times.length < 15) {
      const before = await spent();
      await act();
      times.push((await spent()) - before);
    }
    return percentile(times, 0.5);
  }

  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(new URL(`${studioPath(project.path)}&step=s100`, page.url()).href);
  await page.waitForSelector(".cm-chosen");
  const open = await spent();

  await page.focus("[data-main] textarea");
  const form = await median(() => page.keyboard.type("x"));
  await page.click(".cm-line::-p-text(Do part 100)");
  await page.keyboard.press("End");
  const source = await median(() => page.keyboard.type("y"));
  await page.waitForSelector(`.cm-line::-p-text(${"y".repeat(15)})`);
  const connect = await median(async () => {
    await page.focus(node("s1"));
    await page.keyboard.press("c");
    await page.$eval(node("s150"), (step) => step.click());
  });
  await page.waitForSelector("[data-edge='s1 s150']");
  return { open, form, source, connect };
};
