import { Refusal, lineageOf, squeeze } from "./dom.ts";
import { controlRoleOf, nameOf } from "./names.ts";

// Lists recycle their elements, so an id stands for an element together with what it meant.

interface Known {
  id: number;
  element: WeakRef<Element>;
  name: string;
  /** Texts that tell its row from the others. */
  marks: string[];
  /** Where it was when it was last described. */
  position?: string;
}

const byElement = new WeakMap<Element, Known>();
const byId = new Map<number, Known>();
const collected = new FinalizationRegistry<number>((id) => byId.delete(id));
let lastId = 0;

/** The row of a table or list that holds an element, even where the list is all `div`s. */
export function rowOf(element: Element): Element | undefined {
  return lineageOf(element)
    .slice(0, 7)
    .find((each) => {
      if (each.matches("tr, li, [role=row], [role=listitem], [role=option]")) return true;
      if ((each.parentElement?.childElementCount ?? 0) < 5 || controlRoleOf(each)) return false;
      if (each.localName === "td") return false;
      return [each.previousElementSibling, each.nextElementSibling].some(
        (other) => other?.localName === each.localName && other.classList[0] === each.classList[0],
      );
    });
}

const mostTexts = 12;
/** One reading asks for each row many times. */
const textsOfRows = new Map<Element, string[]>();

export function textsIn(row: Element | null | undefined): string[] {
  if (!row) return [];
  const known = textsOfRows.get(row);
  if (known) return known;
  if (textsOfRows.size === 0) queueMicrotask(() => textsOfRows.clear());
  const texts: string[] = [];
  textsOfRows.set(row, texts);
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && texts.length < mostTexts; node = walker.nextNode()) {
    const text = squeeze(node.nodeValue ?? "");
    if (text && !node.parentElement?.isContentEditable) texts.push(text);
  }
  return texts;
}

/** Its first texts, which all rows may share, and the first that its neighbours lack. */
export function marksOf(row: Element | undefined): string[] {
  const texts = textsIn(row);
  const others = [...textsIn(row?.previousElementSibling), ...textsIn(row?.nextElementSibling)];
  const own = texts.findIndex((text) => !others.includes(text));
  return texts.filter((_, index) => index < 2 || index === own);
}

/** A count in a label may change. In a row, the marks tell numbered things apart. */
function meaningOf(element: Element): string {
  const role = controlRoleOf(element);
  return role && role !== "frame" ? nameOf(element).replace(/\d+/g, "#") : "";
}

function stillMeans({ name, marks }: Known, element: Element): boolean {
  const texts = marks.length > 0 ? textsIn(rowOf(element)) : [];
  return name === meaningOf(element) && marks.every((mark) => texts.includes(mark));
}

function positionOf(element: Element): string {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + scrollX, top + scrollY, width, height].map(Math.round).join();
}

export function idOf(element: Element): number {
  let known = byElement.get(element);
  if (!known || !stillMeans(known, element)) {
    const marks = controlRoleOf(element) === "frame" ? [] : marksOf(rowOf(element));
    known = { id: ++lastId, element: new WeakRef(element), name: meaningOf(element), marks };
    byElement.set(element, known);
    byId.set(known.id, known);
    collected.register(element, known.id);
  }
  known.position = positionOf(element);
  return known.id;
}

export function lastIdOf(element: Element): number | undefined {
  return byElement.get(element)?.id;
}

export function elementOf(id: number): Element {
  const known = byId.get(id);
  const element = known?.element.deref();
  if (!known || !element?.isConnected) throw new Refusal("stale");
  if (!stillMeans(known, element)) throw new Refusal("changed");
  return element;
}

export function isWhereItWas(element: Element): boolean {
  return byElement.get(element)?.position === positionOf(element);
}
