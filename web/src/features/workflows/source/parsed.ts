import { type Document, LineCounter, parseDocument } from "yaml";

export interface Parsed {
  text: string;
  document: Document;
  /** Undefined if the text has errors, or an alias whose anchor has gone. */
  data: unknown;
  lineAt(offset: number): number;
}

let last: Parsed | undefined;

/** The last text is remembered: an edit checks it, the graph draws it, and the next edit starts from it. */
export function parsed(text: string): Parsed {
  if (last?.text === text) return last;
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, keepSourceTokens: true, merge: true });
  last = {
    text,
    document,
    data: dataOf(document),
    lineAt: (offset) => lineCounter.linePos(offset).line,
  };
  return last;
}

function dataOf(document: Document): unknown {
  try {
    return document.errors.length === 0 ? document.toJS() : undefined;
  } catch {
    return undefined;
  }
}
