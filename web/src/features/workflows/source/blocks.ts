import {
  type Node,
  type Pair,
  type YAMLMap,
  type YAMLSeq,
  isCollection,
  isMap,
  isPair,
  isScalar,
} from "yaml";
import {
  type Entry,
  type Splice,
  beginsLine,
  commentsIn,
  endOf,
  headOf,
  isBlank,
  lineEnd,
  lineStart,
  marginAt,
  startOf,
} from "./positions.ts";
import { type Style, block } from "./render.ts";

// Changes to the maps and lists that are written by indentation.

type Collection = YAMLMap | YAMLSeq;

/** `added` is a list of one item, or a map of one key. */
export function insertInBlock(
  text: string,
  collection: Collection,
  index: number,
  added: unknown,
  style: Style,
): Splice {
  const first = headOf(collection, 0);
  const margin = marginAt(text, first);
  const written = block(added, margin, style);
  if (index === 0) return { from: first, to: first, insert: `${written}\n${margin}` };
  const at = lineEnd(text, endOf(text, collection.items[index - 1] as Entry));
  const gap = !isMap(collection) && isAiry(text, collection) ? "\n" : "";
  return { from: at, to: at, insert: `\n${gap}${margin}${written}` };
}

export function removeFromBlock(text: string, collection: Collection, index: number): Splice {
  const entry = collection.items[index] as Entry;
  const head = headOf(collection, index);
  const margin = marginAt(text, head);
  if (!beginsLine(text, head)) {
    const to = headOf(collection, index + 1);
    const kept = commentsIn(margin + text.slice(head, to));
    return { from: head, to, insert: kept.map((comment) => `${comment}\n${margin}`).join("") };
  }
  const from = lineStart(text, head);
  const to = Math.min(lineEnd(text, endOf(text, entry)) + 1, text.length);
  // The comments inside a step are about that step. Any other may still have something to say.
  const kept = isMap(entry) ? [] : commentsIn(text.slice(from, to));
  const insert = kept.map((comment) => `${margin}${comment}\n`).join("");
  const leavesTwoGaps = !insert && text.endsWith("\n\n", from) && (text[to] ?? "\n") === "\n";
  return { from: leavesTwoGaps ? from - 1 : from, to, insert };
}

export function replaceInBlock(
  text: string,
  collection: Collection,
  index: number,
  value: unknown,
  style: Style,
): Splice {
  const entry = collection.items[index] as Entry;
  const old = isPair(entry) ? entry.value : entry;
  const head = headOf(collection, index);
  const margin = marginAt(text, head);
  const written = isPair(entry)
    ? block({ k: value }, margin, style, old).slice("k:".length)
    : block([value], margin, style, old).slice("-".length);
  const from = isPair(entry) ? afterColon(text, entry) : head + 1;
  const end = Math.max(from, endOf(text, entry));
  const isSimple = old && !isBlank(old) && !isBlock(old) && !written.includes("\n");
  if (isSimple) return { from: startOf(old), to: end, insert: written.slice(1) };

  const to = lineEnd(text, end);
  const [beside, ...others] = commentsIn(margin + text.slice(head, to));
  const [header, ...body] = written.split("\n");
  const lines = [beside ? `${header} ${beside}` : header, ...body];
  return { from, to, insert: [...lines, ...others.map((each) => margin + each)].join("\n") };
}

function afterColon(text: string, { key }: Pair<Node, unknown>): number {
  return text.indexOf(":", key.range?.[1]) + 1;
}

function isBlock(node: Node): boolean {
  return isCollection(node) ? !node.flow : isScalar(node) && String(node.type).startsWith("BLOCK");
}

/** Whether its author leaves an empty line between items. */
function isAiry(text: string, list: YAMLSeq): boolean {
  const [first, second] = list.items as Node[];
  return Boolean(first && second && /\n\n/.test(text.slice(endOf(text, first), startOf(second))));
}
