import type { Changes, Line } from "../protocol.ts";
import { isShown } from "./dom.ts";
import { lastIdOf } from "./identity.ts";
import { controlRoleOf, nameOf } from "./names.ts";
import { describe, lineOf } from "./reading.ts";
import { type Item, pageRoot, walk } from "./walk.ts";

const mostRoots = 30;
const mostLines = 200;

type Seen = Map<Element, Map<string, Omit<Line, "id">>>;

let before: Seen = new Map();
/** Where the page stood when `changes` last looked. */
let scrolledTo: string | undefined;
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

/** Adds an item, and gives what tells its line from the element's others. */
function remember(seen: Seen, item: Item): string {
  const line = describe(item);
  const key = JSON.stringify([line.name, line.value, line.states]);
  seen.set(item.element, (seen.get(item.element) ?? new Map()).set(key, line));
  return key;
}

function scrollOf(seen: Seen): string {
  const areas = [...seen].filter(([, lines]) => [...lines.values()][0]?.role === "scrollable");
  return [scrollX, scrollY, areas.map(([area]) => [area.scrollLeft, area.scrollTop])].join();
}

/** An observation has shown the page as it is now. */
export function forget(): void {
  scrolledTo = undefined;
}

/** Goes on from the last `changes` unless the view has moved, so what came late is told next time. */
export function watch(): void {
  if (scrolledTo !== scrollOf(before)) {
    forget();
    before = new Map();
    for (const item of inView()) remember(before, item);
  }
  touched.clear();
  observer.observe(document, { childList: true, characterData: true, subtree: true });
}

/** What differs since `watch`. In a document that was not watched, that is all that is in view. */
export function changes(): Changes {
  note(observer.takeRecords());
  observer.disconnect();
  const now: Seen = new Map();
  const isNew = (seen: Seen, item: Item): boolean => {
    const key = remember(seen, item);
    return !before.get(item.element)?.has(key);
  };
  const roots = [...touched].filter(isShown);
  const fresh = inView().filter((item) => isNew(now, item));
  const elsewhere = roots
    .filter((root) => !roots.some((other) => other !== root && other.contains(root)))
    .flatMap((root) => walk(root, "view"))
    .filter(({ place, open }) => !open && (place === "above" || place === "below"))
    .filter((item) => isNew(new Map(), item));
  const gone = [...before]
    .filter(([element]) => !now.has(element))
    .filter(([element]) => !isShown(element) || !(controlRoleOf(element) ?? nameOf(element)))
    .flatMap(([element, lines]) =>
      [...lines.values()].map(({ role, name }) => ({ id: lastIdOf(element), role, name })),
    );
  const mutated = touched.size > 0;
  touched.clear();
  before = now;
  scrolledTo = scrollOf(now);
  const lines = [...fresh, ...elsewhere].slice(0, mostLines).map(lineOf);
  return { title: document.title, lines, gone, mutated };
}
