import {
  Lexer,
  type Node,
  type Pair,
  type YAMLMap,
  type YAMLSeq,
  isCollection,
  isPair,
} from "yaml";

/** One item of a list, or one key of a map with its value. */
export type Entry = Node | Pair<Node, Node | null>;

export interface Splice {
  from: number;
  to: number;
  insert: string;
}

export function startOf(entry: Entry): number {
  return (isPair(entry) ? entry.key : entry).range?.[0] ?? 0;
}

/** Where the key or the dash of one entry is. */
export function headOf(collection: YAMLMap | YAMLSeq, index: number): number {
  const token = collection.srcToken;
  const before = token?.type === "block-seq" ? token.items[index]?.start : undefined;
  const dash = before?.find(({ type }) => type === "seq-item-ind");
  return dash?.offset ?? startOf(collection.items[index] as Entry);
}

/** Just after its last character. The parser's own ranges take in the comments that follow. */
export function endOf(text: string, entry: Entry): number {
  if (isPair(entry)) {
    if (entry.value && !isBlank(entry.value)) return endOf(text, entry.value);
    return text.indexOf(":", entry.key.range?.[1]) + 1;
  }
  if (isCollection(entry) && !entry.flow) return endOf(text, entry.items.at(-1) as Entry);
  let end = entry.range?.[1] ?? 0;
  while (/[ \t\n]/.test(text[end - 1] ?? "")) end--;
  return end;
}

/** As in `key:` with nothing after it. */
export function isBlank(node: Node): boolean {
  return node.range?.[0] === node.range?.[1];
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

export function lineEnd(text: string, offset: number): number {
  const found = text.indexOf("\n", offset);
  return found < 0 ? text.length : found;
}

/** As many spaces as there are characters before this one on its line. */
export function marginAt(text: string, offset: number): string {
  return " ".repeat(offset - lineStart(text, offset));
}

export function beginsLine(text: string, offset: number): boolean {
  return text.slice(lineStart(text, offset), offset).trim() === "";
}

/** The comments in a piece that begins and ends between two tokens. */
export function commentsIn(piece: string): string[] {
  const scalarFollows = "\x1f";
  const tokens = [...new Lexer().lex(piece)];
  return tokens.filter((token, index) => token[0] === "#" && tokens[index - 1] !== scalarFollows);
}
