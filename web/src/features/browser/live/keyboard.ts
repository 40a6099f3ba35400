import { browsingLimits } from "#contracts/browser-view.ts";
import { toastError } from "../../../base/toasts.ts";
import { t } from "../../../language/t.ts";
import type { Send } from "./useView.ts";

export type Shortcut = "address" | "reload" | "back" | "forward";

export function modifiersOf({
  altKey,
  ctrlKey,
  metaKey,
  shiftKey,
}: KeyboardEvent | MouseEvent): number {
  return (altKey ? 1 : 0) | (ctrlKey ? 2 : 0) | (metaKey ? 4 : 0) | (shiftKey ? 8 : 0);
}

const onApple = /Mac|iP/.test(navigator.platform);

/** Keys of the browser around the page. The first is the way out, as the page gets Tab. */
function shortcutOf({ key, altKey }: KeyboardEvent, withMod: boolean): Shortcut | undefined {
  if (key === "F6" || (withMod && key === "l")) return "address";
  if (key === "F5" || (withMod && key === "r")) return "reload";
  if (!altKey || onApple) return undefined;
  return key === "ArrowLeft" ? "back" : key === "ArrowRight" ? "forward" : undefined;
}

/** What a phone's keyboard says in place of keys. */
const editingKeys: Record<string, [key: string, keyCode: number]> = {
  deleteContentBackward: ["Backspace", 8],
  insertLineBreak: ["Enter", 13],
};

/** Listeners for the hidden text area that takes keys, composed text and pastes for the page. */
export function keyboardListeners(send: Send, onShortcut: (shortcut: Shortcut) => void): object {
  function sendText(text: string): void {
    if (text.length <= browsingLimits.text) send({ type: "text", text });
    else toastError(new Error(t("That is too much text to paste at once.")));
  }

  function onKey(event: KeyboardEvent): void {
    const { key, code, keyCode } = event;
    const down = event.type === "keydown";
    // AltGr arrives as Control and Alt, and makes a character.
    const makesText = event.getModifierState("AltGraph");
    const withMod = !makesText && (event.ctrlKey || event.metaKey);
    const letter = withMod ? key.toLowerCase() : "";
    event.stopPropagation();
    if (event.isComposing || keyCode === 229 || key === "Dead" || key === "Unidentified") return;
    if (letter === "v" || (event.shiftKey && key === "Insert")) return;
    event.preventDefault();
    const shortcut = shortcutOf(event, withMod);
    if (shortcut) return down ? onShortcut(shortcut) : undefined;
    if (down && (letter === "c" || letter === "x")) send({ type: "copy" });
    send({ type: "key", down, key, code, keyCode, modifiers: makesText ? 0 : modifiersOf(event) });
  }

  return {
    keydown: onKey,
    keyup: onKey,
    compositionupdate: ({ data }: CompositionEvent) => send({ type: "compose", text: data }),
    compositionend({ data, target }: CompositionEvent) {
      send({ type: data ? "text" : "compose", text: data });
      (target as HTMLTextAreaElement).value = "";
    },
    beforeinput(event: InputEvent) {
      if (event.isComposing || /Composition/.test(event.inputType)) return;
      event.preventDefault();
      const [key, keyCode = 0] = editingKeys[event.inputType] ?? [];
      if (!key) return event.data && sendText(event.data);
      for (const down of [true, false])
        send({ type: "key", down, key, code: key, keyCode, modifiers: 0 });
    },
    paste(event: ClipboardEvent) {
      event.preventDefault();
      event.stopPropagation();
      sendText(event.clipboardData?.getData("text/plain") ?? "");
    },
  };
}
