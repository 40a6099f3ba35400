import type { Answer, Methods, Point } from "../protocol.ts";
import { aim, arm, disarm, through } from "./aiming.ts";
import { changes, forget, watch } from "./changes.ts";
import { Refusal, closedRoots, nextFrame, nextTask } from "./dom.ts";
import { fill, focus, scroll, select } from "./editing.ts";
import { elementOf, idOf } from "./identity.ts";
import { focusedId, intentOf } from "./intent.ts";
import { locate, placeOf } from "./locating.ts";
import { conceal, drawnTexts, extract, find, observe, reveal } from "./reading.ts";
import { suspects } from "./walk.ts";

// This folder runs in each document, in an isolated world that the page's own scripts cannot reach.

/** Resolves once the document has changed, or after a while, since not every change is a mutation. */
function nextChange(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => resolve(observer.disconnect());
    const observer = new MutationObserver(() => void nextFrame().then(end));
    observer.observe(document, {
      childList: true,
      characterData: true,
      attributes: true,
      subtree: true,
    });
    setTimeout(end, milliseconds);
  });
}

/** In one task, since after a scroll each further call would wait for the page to be painted. */
async function prepareClick(id: number): Promise<Point> {
  const point = await aim(id, "if needed");
  watch();
  arm(id);
  return point;
}

const reading = { observe, find, extract, drawnTexts, conceal, reveal, watch, changes };
const acting = { aim, through, arm, disarm, intentOf, focusedId, focus, fill, select, scroll };
const locating = { placeOf, locate };
const waiting = { nextChange, nextFrame, nextTask };
const methods: Methods = { ...reading, ...acting, ...locating, ...waiting, prepareClick };

export async function call(method: keyof Methods, args: unknown[]): Promise<string> {
  let answer: Answer;
  if (method === "observe") forget();
  try {
    answer = { value: await (methods[method] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    answer = { fault: error.fault, detail: error.detail };
  }
  return JSON.stringify({ ...answer, suspects: suspects.size });
}

// These trade nodes, which only the DevTools protocol can carry.

export { elementOf, idOf };

export function takeSuspects(most: number): Element[] {
  const taken = [...suspects].slice(0, most);
  suspects.clear();
  return taken;
}

export function adopt(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
}
