import { usable } from "./aiming.ts";
import { Refusal, elementAt, focused, lineageOf, nextFrame, sealed, squeeze } from "./dom.ts";
import { elementOf } from "./identity.ts";
import { isEditor } from "./names.ts";
import { scrolls } from "./walk.ts";

function announce(element: Element): void {
  for (const type of ["input", "change"])
    element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

export function focus(id: number): void {
  const element = usable(id) as HTMLElement;
  element.focus();
  if (!lineageOf(focused()).includes(element))
    throw new Refusal("unfit", "It does not take the keyboard's focus.");
}

/**
 * Replaces a field's text within one task, so that the page cannot move the focus meanwhile. An
 * editor listens for real input, so there it only selects the text, and says that it is not done.
 */
export function fill(id: number, text: string, secretFor: string | null): boolean {
  const field = usable(id);
  if (isEditor(field) && secretFor === null) {
    focus(id);
    getSelection()?.selectAllChildren(field);
    return false;
  }
  const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (!isField || /^(button|submit|reset|image|checkbox|radio|file)$/.test(field.type))
    throw new Refusal("unfit", "It is not a text field. Use click, select or upload.");
  if (field.readOnly) throw new Refusal("unfit", "It is read-only.");
  if (secretFor !== null && secretFor !== origin) throw new Refusal("changed");
  if (field.type === "number" && Number.isNaN(Number(text)))
    throw new Refusal("unfit", "It takes a number, such as 12.5.");
  focus(id);
  if (/^(date.*|time|month|week|color|range)$/.test(field.type)) {
    const before = field.value;
    field.value = text;
    if (field.value !== text.toLowerCase() && field.value !== text) {
      field.value = before;
      throw new Refusal("unfit", `That is no value for a ${field.type} field. Use its ISO form.`);
    }
    announce(field);
  } else {
    field.select();
    // Chromium takes a line end in a one-line field as Enter.
    const typed = field instanceof HTMLInputElement ? text.replace(/[\r\n]+/g, " ") : text;
    document.execCommand(typed ? "insertText" : "delete", false, typed);
  }
  sealed[secretFor === null ? "delete" : "add"](field);
  return true;
}

export function select(id: number, wanted: string[]): void {
  const list = usable(id);
  if (!(list instanceof HTMLSelectElement))
    throw new Refusal("unfit", "It is not a native list. Click it, and then click the option.");
  const options = [...list.options].filter((option) => !option.matches(":disabled"));
  const plain = (text: string): string => squeeze(text).toLowerCase();
  const chosen = wanted.map(
    (text) =>
      options.find(({ label }) => plain(label) === plain(text)) ??
      options.find(({ value }) => value === text),
  );
  if (chosen.includes(undefined))
    throw new Refusal("unfit", "It has no such option to choose. Observe its ref to see them all.");
  if (!list.multiple && chosen.length !== 1) throw new Refusal("unfit", "It takes one option.");
  for (const option of list.options) option.selected = chosen.includes(option);
  announce(list);
}

/** With no direction, it brings the element into view. Says whether anything moved. */
export async function scroll(id: number | null, to: string | null): Promise<boolean> {
  const page = document.scrollingElement ?? document.documentElement;
  const named = id === null ? null : elementOf(id);
  const pageScrolls = page.scrollHeight > innerHeight + 1;
  const start = named ?? (pageScrolls ? null : elementAt(innerWidth / 2, innerHeight / 2));
  const area = lineageOf(start).find((each) => !each.matches("html") && scrolls(each)) ?? page;
  const { scrollTop, scrollLeft, scrollHeight, clientHeight, clientWidth } = area;
  const [down, right] = [Math.min(clientHeight, innerHeight) * 0.9, clientWidth * 0.9];
  const top = { down, up: -down, top: -scrollHeight, bottom: scrollHeight }[to ?? "down"];
  const left = { right, left: -right }[to ?? ""];
  const reveals = named && !to && area !== named;
  if (reveals) named.scrollIntoView({ block: "center", behavior: "instant" });
  else area.scrollBy({ top, left, behavior: "instant" });
  // The page hears of it in the next frame, and draws what it adds in the one after.
  await nextFrame();
  await nextFrame();
  return reveals || area.scrollTop !== scrollTop || area.scrollLeft !== scrollLeft;
}
