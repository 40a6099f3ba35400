import { setTimeout as sleep } from "node:timers/promises";
import { BosunError } from "#contracts/errors.ts";
import { actOf } from "../approvals/classify.ts";
import { siteOf, webAddressOf } from "../network/addresses.ts";
import { hitsOf } from "../reading/find.ts";
import { readPage } from "../reading/read.ts";
import type { Tab } from "../tabs/tab.ts";
import type { Run, StepOf } from "./run.ts";

const waitSeconds = 10;

/** Leaving a page answers its dialog. */
async function leave(run: Run, tab: Tab, go: () => Promise<unknown>): Promise<void> {
  await tab.answer(false);
  run.effects.showPage();
  run.acted = true;
  await run.effects.gather(tab, () => {
    tab.loading.expect();
    return tab.guard(go());
  });
}

export async function navigate(run: Run, step: { url: string }): Promise<void> {
  const url = webAddressOf(step.url);
  run.receipt.site = siteOf(url);
  const tab = run.drive(run.context.current ?? (await run.context.newTab()));
  await leave(run, tab, () => tab.page._client().send("Page.navigate", { url }));
}

export async function travel(run: Run, { action }: StepOf<"back" | "forward">): Promise<void> {
  const tab = run.drive();
  const client = tab.page._client();
  const { entries, currentIndex } = await client.send("Page.getNavigationHistory");
  const entry = entries[currentIndex + (action === "back" ? -1 : 1)];
  if (!entry) throw new BosunError("conflict", `There is no page to go ${action} to.`);
  await leave(run, tab, () => client.send("Page.navigateToHistoryEntry", { entryId: entry.id }));
}

/** Reloading a form's answer would send the form again, and so repeat a purchase with nobody asked. */
export async function reload(run: Run): Promise<void> {
  const tab = run.drive();
  if (tab.loading.posted)
    throw new BosunError(
      "conflict",
      "Reloading would send a form again.",
      "Navigate to a page instead.",
    );
  await leave(run, tab, () => tab.page._client().send("Page.reload"));
}

export async function newTab(run: Run, { url = "about:blank" }: StepOf<"new_tab">): Promise<void> {
  webAddressOf(url);
  await run.context.newTab();
  await navigate(run, { url });
}

export async function switchTab(run: Run, step: StepOf<"switch_tab">): Promise<void> {
  await run.context.choose(run.drive(run.context.requireTab(step.tab)));
  run.effects.showPage();
}

export async function closeTab(run: Run, step: StepOf<"close_tab">): Promise<void> {
  const tab = run.drive(run.context.requireTab(step.tab));
  await tab.page.close();
  tab.end("closed");
  await run.context.current?.page.bringToFront();
  run.effects.showPage();
}

export async function dialog(run: Run, { accept, text }: StepOf<"dialog">): Promise<void> {
  const tab = run.drive();
  const open = tab.dialog;
  if (!open) throw new BosunError("conflict", "No dialog is open.");
  const act = actOf({ role: "button", name: open.message(), fields: [] });
  const data = [`dialog ${run.context.quote(open.message())}`];
  if (accept && act) await run.allow({ act, data, site: siteOf(tab.url) ?? "" });
  await run.effects.mark(tab);
  run.acted = true;
  await run.effects.gather(tab, () => tab.answer(accept, text));
}

/** For a text to come or go, or else for a time. */
export async function wait(
  run: Run,
  { text, gone = false, seconds }: StepOf<"wait">,
): Promise<void> {
  run.drive();
  run.effects.showPage();
  const { signal } = run.stop;
  if (text === undefined)
    return sleep((seconds ?? 0) * 1000, undefined, { signal }).catch(() => {});
  const deadline = performance.now() + (seconds ?? waitSeconds) * 1000;
  const reached = (): Promise<boolean> =>
    readPage(run.context, { text, bytes: 0, offset: 0 }, async (reading) => {
      const isThere = (await hitsOf(reading, 50)).length > 0;
      if (isThere === gone) await reading.document.call("nextChange", 250);
      return isThere !== gone;
    });
  while (!(await reached())) {
    if (performance.now() > deadline || signal.aborted)
      throw new BosunError(
        "failed",
        `The text did not ${gone ? "go" : "appear"} in time.`,
        "Observe the page.",
      );
  }
}
