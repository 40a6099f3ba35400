import type { ActionReceipt, Step } from "#contracts/browser.ts";
import { BosunError, messageOf } from "#contracts/errors.ts";
import { dialogLineOf } from "../reading/lines.ts";
import { DialogOpen } from "../tabs/tab.ts";
import { explain } from "./faults.ts";
import { fill, press, select } from "./keyboard.ts";
import {
  closeTab,
  dialog,
  navigate,
  newTab,
  reload,
  switchTab,
  travel,
  wait,
} from "./navigation.ts";
import { click, drag, hover, scroll } from "./pointer.ts";
import type { Run, StepOf } from "./run.ts";
import { upload } from "./upload.ts";

const handlers: { [Action in Step["action"]]: (run: Run, step: StepOf<Action>) => Promise<void> } =
  {
    navigate,
    back: travel,
    forward: travel,
    reload,
    click,
    hover,
    drag,
    fill,
    select,
    press,
    scroll,
    wait,
    upload,
    dialog,
    new_tab: newTab,
    switch_tab: switchTab,
    close_tab: closeTab,
  };

function errorOf({ context, ref }: Run, thrown: unknown): BosunError {
  const error = explain(context, thrown, ref);
  if (error instanceof BosunError) return error;
  if (error instanceof DialogOpen && context.current)
    return new BosunError("conflict", dialogLineOf(context, context.current));
  // Chromium's own messages can quote the page.
  return new BosunError(
    "failed",
    `Chromium failed: ${context.quote(messageOf(error))}.`,
    "Observe the page.",
  );
}

/** The one path of every action. Whatever comes of it, it leaves a receipt. */
export async function perform(run: Run, step: Step): Promise<void> {
  const { context, parts } = run;
  const began = performance.now();
  const witnessed = parts.recorder.watch(context, run.driver, step);
  const record = (outcome: ActionReceipt["outcome"], reason?: string): Promise<void> => {
    const site = run.receipt.site && context.secrets.mask(run.receipt.site);
    const milliseconds = Math.round(performance.now() - began);
    const receipt = parts.receipts.record({
      ...run.receipt,
      site,
      owner: context.owner,
      action: step.action,
      outcome,
      reason,
      milliseconds,
    });
    return witnessed(receipt);
  };
  Object.assign(run, { receipt: {}, ref: undefined, acted: false });
  try {
    if (run.stop.signal.aborted) throw new BosunError("conflict", "The steps were stopped.");
    await handlers[step.action](run, step as never);
  } catch (thrown) {
    // A dialog that the step itself opened is its result.
    if (thrown instanceof DialogOpen && run.acted) return record("done");
    const error = errorOf(run, thrown);
    await record(error.code === "failed" ? "failed" : "refused", error.message);
    throw error;
  }
  await record("done");
}

/** Carries out a run's steps until one fails, and resolves with the reply's text. */
export async function performAll(run: Run): Promise<string> {
  const { context, steps } = run;
  const earlier = new Set(run.parts.downloads.of(context));
  for (const [index, step] of steps.entries()) {
    await perform(run, step).catch(({ code, message, hint }: BosunError) => {
      const where = `Step ${index + 1} of ${steps.length} (${step.action}) failed, after ${index} done.`;
      throw new BosunError(
        code,
        [...context.takeNotes(), ...(steps.length > 1 ? [where] : []), message].join(" "),
        hint,
      );
    });
  }
  for (const download of run.parts.downloads.of(context).filter((each) => !earlier.has(each))) {
    run.request = download.request;
    await Promise.race([download.ended, run.stopped]);
  }
  run.request = undefined;
  const done = steps.length > 1 ? `Done: all ${steps.length} steps.` : "Done.";
  const lines = await run.effects
    .describe([...context.takeNotes(), done])
    .catch((error: unknown) => [
      done,
      `The page could not be read afterwards. ${errorOf(run, error).message}`,
    ]);
  return lines.join("\n");
}
