import { BosunError } from "#contracts/errors.ts";
import { TargetFault } from "../page/document.ts";
import type { Context } from "../tabs/context.ts";
import { staleRef } from "../tabs/refs.ts";

/** Puts a page's refusal of a target into words. Any other error is left as it is. */
export function explain(context: Context, error: unknown, ref = "The target"): unknown {
  if (!(error instanceof TargetFault)) return error;
  const refuse = (why: string, hint?: string): BosunError =>
    new BosunError("conflict", `${ref} ${why}`, hint);
  const { fault, detail = "" } = error;
  return {
    stale: () => staleRef(ref),
    changed: () => staleRef(ref, "its element now shows something else"),
    hidden: () => refuse("is not visible.", "Observe, and open what holds it."),
    disabled: () => refuse("is disabled."),
    covered: () =>
      refuse(`is covered by ${context.quote(detail, 80)}.`, "Observe, and close what covers it."),
    moving: () => refuse("is moving.", "Wait until it has stopped."),
    unfit: () => refuse(`cannot be used so. ${detail}`),
  }[fault]();
}
