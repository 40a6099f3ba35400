import { commandLineOf, durationOf } from "#contracts/activity-list.ts";
import type { Activity } from "#contracts/activity.ts";
import { revealHidden } from "../features/permissions/revealHidden.ts";
import { placePath } from "../format/paths.ts";
import { element, setText } from "./element.ts";
import { askerOf, locale, stateOf, t } from "./words.ts";

interface Shown {
  row: Activity;
  item: HTMLElement;
  duration: HTMLElement;
}

export function toneOf({ ending, waiting }: Activity): string {
  if (!ending) return waiting ? "waiting" : "running";
  const isFine =
    ["completed", "stopped", "denied", "lost"].includes(ending.how) || ending.code === 0;
  return isFine ? "ended" : "failed";
}

/** The open bar's rows. One that has not changed is left in place, with its focus and selection. */
export class ActivityList {
  readonly element = element("ol");
  #shown = new Map<string, Shown>();

  /** Takes them oldest first, and shows what runs above the rest, each newest first. */
  show(rows: Activity[]): void {
    const ordered = rows.toReversed().sort((a, b) => Number(!b.ending) - Number(!a.ending));
    const before = this.#shown;
    this.#shown = new Map(
      ordered.map((row) => {
        const known = before.get(row.id);
        return [row.id, known?.row === row ? known : render(row)];
      }),
    );
    for (const [id, shown] of before) if (this.#shown.get(id) !== shown) shown.item.remove();
    let next = this.element.firstElementChild;
    for (const { row, item, duration } of this.#shown.values()) {
      setText(duration, durationOf(row));
      if (item === next) next = item.nextElementSibling;
      else this.element.insertBefore(item, next);
    }
  }
}

function render(row: Activity): Shown {
  const { session, cwd, startedAt, confined } = row;
  const duration = element("span");
  const asker = session
    ? element("a", { href: `/sessions/${encodeURIComponent(session)}` }, askerOf(row))
    : element("span", {}, askerOf(row));
  const facts = element(
    "p",
    { class: "facts" },
    element("span", { class: "state" }, stateOf(row)),
    duration,
    asker,
    ...(confined ? [element("span", {}, t("in a sandbox"))] : []),
    element("span", {}, new Date(startedAt).toLocaleTimeString(locale)),
    element("span", {}, revealHidden(placePath(cwd))),
  );
  const command = element("code", {}, revealHidden(commandLineOf(row)));
  const item = element("li", { class: toneOf(row) }, element("i"), command, facts);
  return { row, item, duration };
}
