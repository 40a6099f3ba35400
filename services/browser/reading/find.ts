import { BosunError } from "#contracts/errors.ts";
import type { PageDocument } from "../page/document.ts";
import type { Line, Match } from "../page/protocol.ts";
import { fromFrameIn, mostFrames } from "./frames.ts";
import { write } from "./lines.ts";
import type { Reading } from "./observe.ts";
import { fit } from "./text.ts";

interface Hit extends Match {
  document: PageDocument;
}

const plain = (text: string): string => text.replace(/\s+/g, " ").toLowerCase();
const shownBefore = 60;

async function search(
  document: PageDocument,
  wanted: string,
  most: number,
  within: number | null,
): Promise<Hit[]> {
  const { matches, frames } = await document.call("find", wanted, most, within);
  const inner = frames
    .slice(0, mostFrames)
    .map((id) => fromFrameIn(document, id, (child) => search(child, wanted, most, null)));
  const own = matches.map((match) => ({ ...match, document }));
  return [...own, ...(await Promise.all(inner)).flatMap((hits) => hits ?? [])];
}

/** Only what still matches once masked. Else a secret could be guessed a letter at a time. */
export async function hitsOf(
  { context, document, within, text = "" }: Reading,
  most: number,
): Promise<Hit[]> {
  const wanted = plain(text).trim();
  if (!wanted) throw new BosunError("invalid", "Give `text` to find.");
  const hits = await search(document, wanted, most, within);
  return hits.filter(({ line }) =>
    plain(context.secrets.mask(`${line.name} ${line.value ?? ""}`)).includes(wanted),
  );
}

export async function find(reading: Reading): Promise<string[]> {
  const { context, bytes, offset, text = "" } = reading;
  const most = offset + Math.ceil(bytes / 30);
  const all = await hitsOf(reading, most);
  const hits = all.slice(offset);
  if (hits.length === 0)
    return ["No match. Only what is loaded and shown is searched: a long list may need scrolling."];

  /** A long text begins shortly before its match. */
  const aroundMatch = (line: Line): Line => {
    const name = context.secrets.mask(line.name).replace(/\s+/g, " ");
    const at = name.toLowerCase().indexOf(plain(text).trim());
    return at > 2 * shownBefore ? { ...line, name: `…${name.slice(at - shownBefore)}` } : line;
  };
  const room = bytes - 100;
  const written = new Set<string>();
  const groups = fit(hits, room, ({ line, beside, document }) => {
    const writeOne = (each: Line): string => write(context, { ...aroundMatch(each), document });
    const group = fit(beside, room - 4, writeOne);
    if (written.has(writeOne(line))) return "";
    const lines = group.includes(writeOne(line)) ? group : [writeOne(line)];
    for (const each of lines) written.add(each);
    return `--\n${lines.join("\n")}`;
  });
  const lines = ["Matches, with what is beside them:", ...groups.filter(Boolean)];
  if (groups.length === hits.length && all.length < most) return lines;
  return [
    ...lines,
    `More matches: narrow the text, or find with offset ${offset + groups.length}.`,
  ];
}
