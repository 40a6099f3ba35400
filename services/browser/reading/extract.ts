import type { PageDocument } from "../page/document.ts";
import { fromFrameIn } from "./frames.ts";
import { headingOf } from "./lines.ts";
import type { Reading } from "./observe.ts";
import { cut, defuse, sizeOf } from "./text.ts";

export async function paragraphsOf(
  document: PageDocument,
  within: number | null,
): Promise<string[]> {
  const parts = (await document.call("extract", within)).map(async (part) =>
    typeof part === "string"
      ? [part]
      : fromFrameIn(document, part, (child) => paragraphsOf(child, null)),
  );
  return (await Promise.all(parts)).flatMap((paragraphs) => paragraphs ?? []);
}

/** The page as Markdown. Each line is quoted with `>`, so that none can pass for Bosun's own. */
export async function extract({
  context,
  tab,
  document,
  within,
  bytes,
  offset,
}: Reading): Promise<string[]> {
  const heading = headingOf(context, tab);
  const whole = (await paragraphsOf(document, within))
    .flatMap((paragraph) => context.secrets.mask(paragraph).split("\n"))
    .filter((line) => line.trim())
    .map((line) => `> ${defuse(line)}`)
    .join("\n");
  const rest = whole.slice(offset);
  const fitting = cut(rest, bytes - sizeOf([heading]) - 100);
  const lineEnd = fitting.lastIndexOf("\n") + 1;
  const shown =
    fitting !== rest && lineEnd > fitting.length / 2 ? fitting.slice(0, lineEnd) : fitting;
  const text = shown.startsWith("> ") ? shown.trimEnd() : `> ${shown.trimEnd()}`;
  if (shown === rest) return [heading, text];
  const left = rest.length - shown.length;
  return [
    heading,
    text,
    `Left out: ${left} characters. Extract with offset ${offset + shown.length} or more bytes.`,
  ];
}
