import type { Changes, Line } from "../protocol.ts";
import { isShown } from "./dom.ts";
import { describe, lineOf } from "./reading.ts";
import { type Item, pageRoot, walk } from "./walk.ts";

const mostRoots = 30;
const mostLines = 200;

type Seen = Map<Element, Map<string, Omit<Line, "id">>>;

let before: Seen = new Map();
/** Elements that got new content, which may be out of view. */
const touched = new Set<Element>();
const observer = new MutationObserver(note);

function note(records: MutationRecord[]): void {
  for (const { type, target, addedNodes } of records) {
    for (const node of type === "childList" ? addedNodes : [target]) {
      const element = node instanceof Element ? node : node.parentElement;
      if (element && touched.size < mostRoots) touched.add(element);
    }
  }
}

function inView(): Item[] {
  return walk(pageRoot(), "view").filter(({ place }) => place === "in" || place === "over");
}

/** Adds an item, and says whether it was new. */
function remember(seen: Seen, item: Item): boolean {
  const line = describe(item);
  const key = JSON.stringify([line.name, line.value, line.states]);
  const lines = seen.get(item.element) ?? new Map();
  const isNew = !lines.has(key);
  seen.set(item.element, lines.set(key, line));
  return isNew;
}

export function watch(): void {
  before = new Map();
  for (const item of inView()) remember(before, item);
  touched.clear();
  observer.observe(document, { childList: true, characterData: true, subtree: true });
}

/** What differs since `watch`. In a document that was not watched, that is all that is in view. */
export function changes(): Changes {
  note(observer.takeRecords());
  observer.disconnect();
  const elsewhere = [...touched]
    .filter(isShown)
    .flatMap((element) => walk(element, "view"))
    .filter(({ place, open }) => !open && (place === "above" || place === "below"));
  const gone = [...before]
    .filter(([element]) => !isShown(element))
    .flatMap(([, lines]) => [...lines.values()].map(({ role, name }) => ({ role, name })));
  const fresh = [...inView(), ...elsewhere].filter((item) => remember(before, item));
  touched.clear();
  return { title: document.title, lines: fresh.slice(0, mostLines).map(lineOf), gone };
}
