import type { Point, Scroll, Verdict } from "../protocol.ts";
import { Refusal, elementAt, isDisabled, isShown, lineageOf, nextFrame } from "./dom.ts";
import { elementOf, isWhereItWas } from "./identity.ts";
import { nameOf } from "./names.ts";

const settleMilliseconds = 700;
/** A script's timer may skip some frames. */
const stillFrames = 4;

export function usable(id: number): Element {
  const element = elementOf(id);
  if (!isShown(element)) throw new Refusal("hidden");
  if (isDisabled(element)) throw new Refusal("disabled");
  return element;
}

/** A field is often drawn by its label, which then takes its clicks. */
function surfacesOf(element: Element): Element[] {
  return [element, ...(element instanceof HTMLInputElement ? (element.labels ?? []) : [])];
}

/** Another control inside it, such as a card's Delete button, would take the click for itself. */
function reaches({ x, y }: Point, element: Element): boolean {
  const surfaces = surfacesOf(element);
  const taker = lineageOf(elementAt(x, y)).find(
    (each) => surfaces.includes(each) || each.matches("a[href], button, input, select, iframe"),
  );
  if (!taker) return false;
  return surfaces.includes(taker) || taker.getRootNode() === element.shadowRoot;
}

function pointOn(element: Element): Point | undefined {
  const boxes = surfacesOf(element).flatMap((each) => [...each.getClientRects()].slice(0, 3));
  for (const box of boxes) {
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    for (const share of left < right && top < bottom ? [0.5, 0.2, 0.8] : []) {
      const point = { x: left + (right - left) * share, y: top + (bottom - top) * share };
      if (reaches(point, element)) return point;
    }
  }
  return undefined;
}

function coverAt(x: number, y: number): Refusal {
  const cover = elementAt(x, y);
  return cover ? new Refusal("covered", nameOf(cover)) : new Refusal("hidden");
}

function boxOf(element: Element): string {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x, y, width, height].map(Math.round).join();
}

/** Watching it takes frames, so that is done only where there is a sign of movement. */
function mayMove(element: Element): boolean {
  const lineage = lineageOf(element);
  const placing = /(^|[ ;])(left|top|right|bottom|margin[\w-]*|transform|translate):/;
  return (
    !isWhereItWas(element) ||
    lineage.some((each) => placing.test(each.getAttribute("style") ?? "")) ||
    lineage.some((each) => each.getAnimations().some(({ playState }) => playState === "running"))
  );
}

async function untilStill(element: Element): Promise<void> {
  const deadline = performance.now() + settleMilliseconds;
  for (let still = 0, box = boxOf(element); still < stillFrames;) {
    await nextFrame();
    still = box === boxOf(element) ? still + 1 : 0;
    box = boxOf(element);
    if (still === 0 && performance.now() > deadline) throw new Refusal("moving");
  }
}

/** A point at which the pointer meets the element and nothing else. */
export async function aim(id: number, scroll: Scroll): Promise<Point> {
  if (mayMove(usable(id))) await untilStill(usable(id));
  const element = usable(id);
  let point = scroll === "always" ? undefined : pointOn(element);
  if (!point && scroll !== "never")
    element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  point ??= pointOn(element);
  if (point) return point;
  const { x, y, width, height } = element.getBoundingClientRect();
  throw coverAt(x + width / 2, y + height / 2);
}

/** Where a point of a frame's document lies in this one. */
export async function through(frameId: number, point: Point): Promise<Point> {
  const frame = usable(frameId) as HTMLElement;
  if (mayMove(frame)) await untilStill(frame);
  const box = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = box.width / frame.offsetWidth;
  const x = box.left + (frame.clientLeft + Number.parseFloat(paddingLeft) + point.x) * scale;
  const y = box.top + (frame.clientTop + Number.parseFloat(paddingTop) + point.y) * scale;
  if (elementAt(x, y) !== frame) throw coverAt(x, y);
  return { x, y };
}

const gestureEvents = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"];
let verdict: Verdict = "unseen";
let armed: AbortController | undefined;

/** The page can change between aim and click. A press that would then meet something else is stopped. */
export function arm(id: number): void {
  disarm();
  armed = new AbortController();
  const meetsTarget = ({ clientX: x, clientY: y }: MouseEvent): boolean => {
    try {
      return reaches({ x, y }, elementOf(id));
    } catch {
      return false;
    }
  };
  const check = (event: Event): void => {
    if (!event.isTrusted) return;
    if (verdict === "unseen") verdict = meetsTarget(event as MouseEvent) ? "landed" : "stopped";
    if (verdict === "landed") return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of gestureEvents)
    addEventListener(type, check, { capture: true, signal: armed.signal });
}

export function disarm(): Verdict {
  const last = verdict;
  armed?.abort();
  verdict = "unseen";
  return last;
}
