const swallowed = ["pointerdown", "pointerup", "mousedown", "mouseup", "click", "dblclick"];

/**
 * Outlines what the pointer or the focus is on, until a click or Enter takes it or Escape gives up.
 * Returns the function that stops it.
 */
export function pick(done: (element: Element | undefined) => void): () => void {
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  const outline = document.createElement("div");
  outline.style.cssText =
    "all: initial; position: fixed; z-index: 2147483647; pointer-events: none; background: #3b82f626; outline: 2px solid #3b82f6";
  document.documentElement.append(outline);
  stop.signal.addEventListener("abort", () => outline.remove());
  let current: Element | undefined;

  function show(element: unknown): void {
    if (!(element instanceof Element)) return;
    current = element;
    const box = element.getBoundingClientRect();
    for (const side of ["left", "top", "width", "height"] as const)
      outline.style[side] = `${box[side]}px`;
  }

  function finish(element: Element | undefined): void {
    stop.abort();
    done(element);
  }

  function swallow(event: Event): void {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function take(event: Event): void {
    swallow(event);
    show(event.composedPath()[0]);
    if (event.type === "click") finish(current);
  }

  function steer(event: KeyboardEvent): void {
    const from = current ?? document.body;
    const moves: Record<string, () => void> = {
      Escape: () => finish(undefined),
      Enter: () => finish(from),
      ArrowUp: () => show(from.parentElement),
      ArrowDown: () => show(from.firstElementChild),
      ArrowLeft: () => show(from.previousElementSibling),
      ArrowRight: () => show(from.nextElementSibling),
    };
    if (event.key in moves) swallow(event);
    moves[event.key]?.();
  }

  for (const type of swallowed) addEventListener(type, take, options);
  for (const type of ["pointermove", "focusin"])
    addEventListener(type, (event) => show(event.composedPath()[0]), options);
  addEventListener("scroll", () => show(current), options);
  addEventListener("keydown", steer, options);
  return () => stop.abort();
}
