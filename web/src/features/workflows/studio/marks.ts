import { type Extension, Prec, type Range, type Text } from "@codemirror/state";
import { Decoration, EditorView, type KeyBinding, WidgetType, keymap } from "@codemirror/view";
import type { WorkflowProblem } from "#contracts/workflow-format.ts";
import type { Lines } from "../source/outline.ts";
import type { History } from "./useHistory.ts";

class Message extends WidgetType {
  constructor(readonly text: string) {
    super();
  }

  override eq(other: Message): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("div"), {
      className: "cm-problem",
      textContent: this.text,
    });
  }
}

function decorate(doc: Text, problems: WorkflowProblem[], chosen?: Lines): Range<Decoration>[] {
  const lineAt = (number: number): { from: number; to: number } =>
    doc.line(Math.min(number, doc.lines));
  const ranges = problems.flatMap(({ line, message }) => [
    Decoration.line({ class: "cm-faulty" }).range(lineAt(line).from),
    Decoration.widget({ widget: new Message(message), block: true, side: 1 }).range(
      lineAt(line).to,
    ),
  ]);
  for (let line = chosen?.first ?? 1; line <= (chosen?.last ?? 0); line++)
    ranges.push(Decoration.line({ class: "cm-chosen" }).range(lineAt(line).from));
  return ranges;
}

/** Each problem under its line, and a bar beside the selected step. */
export function marks(problems: WorkflowProblem[], chosen?: Lines): Extension {
  return EditorView.decorations.compute(["doc"], ({ doc }) =>
    Decoration.set(decorate(doc, problems, chosen), true),
  );
}

/** Reports where the user puts the caret, and undoes through the studio's history. */
export function ties(history: History, onLine: (line: number) => void): Extension {
  const bind = (key: string, act: () => void): KeyBinding => ({
    key,
    run() {
      act();
      return true;
    },
  });
  return [
    Prec.high(
      keymap.of([
        bind("Mod-z", history.undo),
        bind("Mod-Shift-z", history.redo),
        bind("Mod-y", history.redo),
      ]),
    ),
    EditorView.updateListener.of(({ state, transactions }) => {
      const line = state.doc.lineAt(state.selection.main.head).number;
      const isByUser = transactions.some(
        (each) => each.isUserEvent("select") || each.isUserEvent("input"),
      );
      // After the studio has heard of the new text.
      if (isByUser) queueMicrotask(() => onLine(line));
    }),
  ];
}
