import type { Step } from "#contracts/browser.ts";
import type { Caller } from "#contracts/callers.ts";
import { BosunError } from "#contracts/errors.ts";
import type { Replay, TaughtStep } from "#contracts/taught.ts";
import { perform } from "../actions/perform.ts";
import { type Parts, Run } from "../actions/run.ts";
import type { Context } from "../tabs/context.ts";
import { DialogOpen } from "../tabs/tab.ts";
import { Finder } from "./finding.ts";
import { liveStep, namesTab } from "./lesson.ts";

export interface Playing {
  parts: Parts;
  context: Context;
  caller: Caller;
  steps: TaughtStep[];
  signal: AbortSignal;
  report(progress: Partial<Replay>): void;
}

async function resolve(finder: Finder, step: TaughtStep): Promise<Step> {
  return liveStep(step, {
    ref: step.target && (await finder.ref(step.target)),
    onto: step.onto && (await finder.ref(step.onto)),
    tab: namesTab(step) ? await finder.tab(step.url ?? "") : undefined,
  });
}

/** The vault fills that follow and are on the page already, so that one answer covers a login. */
async function fillsAfter({ context, steps, signal }: Playing, index: number): Promise<Step[]> {
  const finder = new Finder(context, signal, 0);
  const fills: Step[] = [];
  for (const step of steps.slice(index + 1)) {
    const live = step.vault && (await resolve(finder, step).catch(() => undefined));
    if (!live) break;
    fills.push(live);
  }
  return fills;
}

/** Takes each step through `perform`, as an agent's are, and rejects at the first that fails. */
export async function play(playing: Playing): Promise<void> {
  const { parts, context, caller, steps, signal, report } = playing;
  const finder = new Finder(context, signal);
  const live: Step[] = [];
  const run = new Run(parts, context, caller, context.owner.id, live);
  run.onRequest = (request) => report({ request, status: request ? "waiting" : "running" });
  signal.addEventListener("abort", () => run.stop.abort());
  for (const [index, step] of steps.entries()) {
    signal.throwIfAborted();
    report({ step: index + 1 });
    try {
      const next = live[index] ?? (await resolve(finder, step));
      if (!live[index]) live.push(next, ...(step.vault ? await fillsAfter(playing, index) : []));
      await perform(run, next);
      if (step.lands) await finder.landing(step.lands);
    } catch (error) {
      if (!(error instanceof DialogOpen)) throw error;
      const question = context.quote(context.current?.dialog?.message() ?? "");
      throw new BosunError("conflict", `A dialog asks ${question}, and no step answers it.`);
    }
  }
  for (const download of parts.downloads.of(context)) {
    run.request = download.request;
    await Promise.race([download.ended, run.stopped]);
  }
  signal.throwIfAborted();
}
