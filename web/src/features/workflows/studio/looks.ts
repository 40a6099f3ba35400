import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";

function decorating(regexp: RegExp, decoration: (found: string) => Decoration): Extension {
  const matcher = new MatchDecorator({
    regexp,
    decorate(add, from, to, [found]) {
      const made = decoration(found);
      add(from, made.spec.class ? to : from, made);
    },
  });
  return ViewPlugin.define(
    (view) => ({
      found: matcher.createDeco(view),
      update(update: ViewUpdate) {
        if (update.docChanged || update.viewportChanged) this.found = matcher.createDeco(view);
      },
    }),
    { decorations: ({ found }) => found },
  );
}

/** Keys and references stand out, and a wrapped line keeps its indentation. */
export const looks: Extension = [
  syntaxHighlighting(
    HighlightStyle.define([{ tag: tags.propertyName, color: "var(--code-token-function)" }]),
  ),
  decorating(/\$\{\{.*?\}\}/g, () => Decoration.mark({ class: "cm-reference" })),
  decorating(/^ +/g, ({ length }) => {
    const style = `padding-left: calc(${length}ch + 6px); text-indent: -${length}ch`;
    return Decoration.line({ attributes: { style } });
  }),
];
