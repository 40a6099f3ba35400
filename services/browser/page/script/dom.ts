import type { Fault } from "../protocol.ts";

export class Refusal extends Error {
  constructor(
    readonly fault: Fault,
    readonly detail?: string,
  ) {
    super(fault);
  }
}

/** Scripts cannot reach a closed root, so the service hands each one over. */
export const closedRoots = new WeakMap<Element, ShadowRoot>();

/** Fields that were filled from the vault. */
export const sealed = new WeakSet<Element>();

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

/** As they are drawn: through shadow roots and slots. */
export function childrenOf(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const children: Node[] = [];
  // A form's fields can take the place of its properties.
  const first: Node | null = Reflect.get(
    Node.prototype,
    "firstChild",
    shadowOf(element) ?? element,
  );
  for (let node = first; node; node = node.nextSibling) children.push(node);
  return children;
}

/** The element itself, and then all that hold it. */
export function lineageOf(element: Element | null): Element[] {
  const lineage: Element[] = [];
  for (let each = element; each;) {
    lineage.push(each);
    const parent: Node | null =
      each.assignedSlot ?? Reflect.get(Node.prototype, "parentNode", each);
    each = parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
  }
  return lineage;
}

function deepest(pick: (root: DocumentOrShadowRoot) => Element | null): Element | null {
  let element = pick(document);
  for (let root = element && shadowOf(element); root; root = element && shadowOf(element)) {
    const inner = pick(root);
    if (!inner || inner === element || inner.getRootNode() !== root) break;
    element = inner;
  }
  return element;
}

export function elementAt(x: number, y: number): Element | null {
  return deepest((root) => root.elementFromPoint(x, y));
}

export function focused(): Element | null {
  return deepest((root) => root.activeElement);
}

export function isShown(element: Element): boolean {
  return element.isConnected && element.checkVisibility({ visibilityProperty: true });
}

export function isDisabled(element: Element): boolean {
  return element.matches(":disabled, [aria-disabled=true]");
}

export function squeeze(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** A tab that is not drawn has no frames. */
export function nextFrame(): Promise<unknown> {
  return new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, 100);
  });
}

/** After what the page has queued, such as a framework's update. */
export function nextTask(): Promise<unknown> {
  return new Promise((resolve) => setTimeout(resolve));
}
