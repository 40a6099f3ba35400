import { modifiersOf } from "./keyboard.ts";
import type { Send } from "./useView.ts";

const buttons = ["left", "middle", "right"] as const;
const linePixels = 40;
const touchPhases = {
  touchstart: "touchStart",
  touchmove: "touchMove",
  touchend: "touchEnd",
  touchcancel: "touchCancel",
} as const;

/** Listeners for the picture. `size` is that of the page, which the picture may show smaller. */
export function pointerListeners(
  send: Send,
  size: () => { width: number; height: number },
  focus: () => void,
): object {
  function placeOf(target: EventTarget | null, at: MouseEvent | Touch): { x: number; y: number } {
    const { left, top, width, height } = (target as Element).getBoundingClientRect();
    return {
      x: ((at.clientX - left) * size().width) / width,
      y: ((at.clientY - top) * size().height) / height,
    };
  }

  function mouse(phase: "mousePressed" | "mouseReleased" | "mouseMoved", event: MouseEvent): void {
    const moved = phase === "mouseMoved";
    const held = event.buttons & 1 ? "left" : "none";
    send({
      type: "mouse",
      phase,
      button: moved ? held : (buttons[event.button] ?? "none"),
      buttons: event.buttons,
      clickCount: moved ? 0 : event.detail,
      modifiers: modifiersOf(event),
      ...placeOf(event.currentTarget, event),
    });
  }

  function touch(event: TouchEvent): void {
    const phase = touchPhases[event.type as keyof typeof touchPhases];
    const touches = /End|Cancel/.test(phase) ? [] : [...event.touches];
    const points = touches.map((each, id) => ({ id, ...placeOf(event.currentTarget, each) }));
    // Or the mouse events that a tap makes here would click a second time.
    if (event.cancelable) event.preventDefault();
    send({ type: "touch", phase, points });
  }

  return {
    ...Object.fromEntries(Object.keys(touchPhases).map((type) => [type, touch])),
    // So that a drag that leaves the picture still ends in the page.
    pointerdown: ({ currentTarget, pointerId }: PointerEvent) =>
      (currentTarget as Element).setPointerCapture(pointerId),
    mousedown(event: MouseEvent) {
      event.preventDefault();
      focus();
      mouse("mousePressed", event);
    },
    mouseup: (event: MouseEvent) => mouse("mouseReleased", event),
    mousemove: (event: MouseEvent) => mouse("mouseMoved", event),
    contextmenu: (event: Event) => event.preventDefault(),
    wheel(event: WheelEvent) {
      event.preventDefault();
      const unit = [1, linePixels, size().height][event.deltaMode] ?? 1;
      const [deltaX, deltaY] = [event.deltaX * unit, event.deltaY * unit];
      send({ type: "wheel", deltaX, deltaY, ...placeOf(event.currentTarget, event) });
    },
  };
}
