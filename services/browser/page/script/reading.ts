import { type Line, type Match, type Place, type View, longestText } from "../protocol.ts";
import { sealed, shadowOf } from "./dom.ts";
import { elementOf, idOf, rowOf } from "./identity.ts";
import { detailsOf, nameOf } from "./names.ts";
import { type Item, pageRoot, walk } from "./walk.ts";

export function describe({ element, role, text, place }: Item): Omit<Line, "id"> {
  const details = text === undefined ? detailsOf(element) : { states: [] };
  const name = text ?? nameOf(element, { fromContent: role !== "frame" });
  const value = "value" in details ? details.value?.slice(0, longestText) : undefined;
  return { ...details, role, place, name: name.slice(0, longestText), value };
}

export function lineOf(item: Item): Line {
  return { id: idOf(item.element), ...describe(item) };
}

function rootOf(within: number | null): Element | null {
  return within === null ? pageRoot() : elementOf(within);
}

export function observe(most: number, within: number | null): View {
  const items = walk(rootOf(within), "view");
  const lines: Line[] = [];
  const left = { over: 0, in: 0, above: 0, below: 0 };
  for (const place of ["over", "in", "below", "above"] satisfies Place[]) {
    for (const item of items.filter((each) => each.place === place)) {
      for (const each of lines.length < most && item.open ? item.open() : [item]) {
        if (lines.length < most) lines.push({ ...lineOf(each), place });
        else left[place]++;
      }
    }
  }
  return { title: document.title, lines, left };
}

const isControl = ({ text, role }: Item): boolean => text === undefined || role === "clickable";

/** The rest of its row, or else the controls that come right before and after it. */
function besideOf(items: Item[], index: number, item: Item): Item[] {
  const row = rowOf(item.element);
  const near = (before: number, after: number): Item[] =>
    items.slice(Math.max(0, index - before), index + after + 1);
  const inRow = row ? near(6, 10).filter(({ element }) => row.contains(element)) : [];
  return inRow.length > 1 && inRow.includes(item)
    ? inRow
    : near(1, 3).filter((each) => each === item || isControl(each));
}

const notInText =
  "input, select, textarea, iframe, frame, slot, [aria-label], [aria-labelledby], [alt], [title]";
/** The common elements that cannot have a shadow root are left out, as each look has its price. */
const possibleHosts = ":not(td, th, a, button, li, img, b, i, strong, em, svg, svg *)";

/** Far cheaper than a walk, and wrong only by saying yes. */
function mayHold(row: Element, words: string[]): boolean {
  const text = (row.textContent ?? "").toLowerCase();
  if (words.every((word) => text.includes(word))) return true;
  if (row.matches(notInText) || row.querySelector(notInText)) return true;
  const mayHide = (each: Element): boolean => !!shadowOf(each) || each.localName.includes("-");
  return mayHide(row) || [...row.querySelectorAll(possibleHosts)].some(mayHide);
}

/** `wanted` is in lower case. The ids are those of frames, which the service searches in turn. */
export function find(
  wanted: string,
  most: number,
  within: number | null,
): { matches: Match[]; frames: number[] } {
  const words = wanted.split(" ").filter((word) => word !== "|");
  const items = walk(rootOf(within), "view").flatMap((item) => {
    if (!item.open) return item;
    return mayHold(item.element, words) ? item.open() : [];
  });
  const matches: Match[] = [];
  for (const [index, item] of items.entries()) {
    const { name, value = "" } = describe(item);
    if (!`${name} ${value}`.replace(/\s+/g, " ").toLowerCase().includes(wanted)) continue;
    const match = { line: lineOf(item), beside: besideOf(items, index, item).map(lineOf) };
    if (matches.push(match) === most) break;
  }
  const frames = items.filter(({ role }) => role === "frame");
  return { matches, frames: frames.map(({ element }) => idOf(element)) };
}

/** Paragraphs of Markdown, with the id of each frame in its place. */
export function extract(within: number | null): (string | number)[] {
  const parts: (string | number)[] = [];
  let block: Element | undefined;
  for (const item of walk(rootOf(within), "page")) {
    const { role, name, value } = describe(item);
    const { element } = item;
    let text = value ? `${name}: ${value}` : name;
    if (element instanceof HTMLAnchorElement && role === "link")
      text = `[${name}](${element.href})`;
    if (role === "heading") text = `${"#".repeat(Number(element.localName[1]) || 2)} ${name}`;
    const joint = item.block.localName === "tr" ? " | " : " ";
    if (role === "frame") parts.push(idOf(element));
    else if (item.block === block) parts.push(`${parts.pop()}${joint}${text}`);
    else parts.push(item.block.localName === "li" ? `- ${text}` : text);
    block = role === "frame" ? undefined : item.block;
  }
  return parts;
}

let drawn: Item[] = [];
let restores: (() => void)[] = [];

/** Each text that a screenshot could show, for the service to search for secrets. */
export function drawnTexts(): string[] {
  drawn = walk(document.documentElement, "all");
  return drawn.map(({ element, text }) => {
    const { value = "", placeholder = "", alt = "" } = element as HTMLInputElement;
    return [text ?? element.textContent, value, placeholder, alt].join(" ").slice(0, longestText);
  });
}

/** Hides those of the drawn texts, and every field that the vault filled. */
export function conceal(indices: number[]): void {
  const chosen = new Set(indices);
  const hidden = drawn.filter(({ element }, index) => chosen.has(index) || sealed.has(element));
  for (const element of new Set(hidden.map((item) => item.element as HTMLElement))) {
    const before = element.style.cssText;
    restores.push(() => (element.style.cssText = before));
    element.style.setProperty("transition", "none", "important");
    element.style.setProperty("opacity", "0", "important");
  }
  drawn = [];
}

export function reveal(): void {
  for (const restore of restores) restore();
  restores = [];
}
