import type { Protocol } from "puppeteer-core";
import type { CDPSession } from "puppeteer-core/internal/api/CDPSession.js";
import type { ToView } from "#contracts/browsing.ts";

type Key = Extract<ToView, { type: "key" }>;
export type Gesture = Extract<
  ToView,
  { type: "mouse" | "wheel" | "touch" | "key" | "compose" | "text" }
>;

const [control, meta, shift] = [2, 4, 8];

/** Named outright, as the viewer's system and the host's may bind them to different keys. */
const commands: Record<string, string> = { a: "selectAll", x: "cut", y: "redo", z: "undo" };

function keyEventOf({
  down,
  key,
  code,
  keyCode,
  modifiers,
}: Key): Protocol.Input.DispatchKeyEventRequest {
  const event = { key, code, modifiers, windowsVirtualKeyCode: keyCode };
  if (!down) return { ...event, type: "keyUp" };
  if (modifiers & (control | meta)) {
    const command = commands[key.toLowerCase()];
    const meant = command === "undo" && modifiers & shift ? "redo" : command;
    return { ...event, type: "rawKeyDown", commands: meant ? [meant] : [] };
  }
  const text = key === "Enter" ? "\r" : [...key].length === 1 ? key : undefined;
  return { ...event, type: text ? "keyDown" : "rawKeyDown", text };
}

/** Resolves once the page has handled it. */
export function dispatch(session: CDPSession, gesture: Gesture): Promise<unknown> {
  switch (gesture.type) {
    case "mouse": {
      const { phase, ...event } = gesture;
      return session.send("Input.dispatchMouseEvent", { ...event, type: phase });
    }
    case "wheel":
      return session.send("Input.dispatchMouseEvent", { ...gesture, type: "mouseWheel" });
    case "touch":
      return session.send("Input.dispatchTouchEvent", {
        type: gesture.phase,
        touchPoints: gesture.points,
      });
    case "key":
      return session.send("Input.dispatchKeyEvent", keyEventOf(gesture));
    case "compose": {
      const { text } = gesture;
      const caret = { selectionStart: text.length, selectionEnd: text.length };
      return session.send("Input.imeSetComposition", { text, ...caret });
    }
    case "text":
      return session.send("Input.insertText", { text: gesture.text });
  }
}

/** Whether it can have moved the focus, or opened a native popup. */
export function mayOpen(gesture: Gesture): boolean {
  if (gesture.type === "key")
    return gesture.down && /^( |Enter|Tab|F4|Arrow\w+)$/.test(gesture.key);
  return "phase" in gesture && /^(mouseReleased|touchEnd)$/.test(gesture.phase);
}
