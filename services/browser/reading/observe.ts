import type { PageDocument } from "../page/document.ts";
import type { Place, View } from "../page/protocol.ts";
import type { Context } from "../tabs/context.ts";
import type { Tab } from "../tabs/tab.ts";
import { fromFrameIn, mostFrames } from "./frames.ts";
import { type Found, headingOf, write } from "./lines.ts";
import { fit, sizeOf } from "./text.ts";

export interface Reading {
  context: Context;
  tab: Tab;
  document: PageDocument;
  /** The id of the element to stay within. */
  within: number | null;
  text?: string;
  bytes: number;
  offset: number;
}

const shortestLine = 20;
const footerBytes = 150;
const order: Place[] = ["over", "in", "below", "above"];
const markers: Partial<Record<Place, string>> = {
  below: "-- below the view",
  above: "-- above the view",
};

interface Gathered extends Omit<View, "lines"> {
  lines: Found[];
}

/** A document's lines, with those of each frame after the frame's own. */
async function gather(
  document: PageDocument,
  most: number,
  within: number | null,
): Promise<Gathered> {
  const view = await document.call("observe", most, within);
  const frames = view.lines.filter(({ role }) => role === "frame").slice(0, mostFrames);
  const inner = await Promise.all(
    frames.map(({ id }) => fromFrameIn(document, id, (child) => gather(child, most, null))),
  );
  const lines = view.lines.flatMap((line): Found[] => {
    const own = { ...line, document };
    if (line.role !== "frame") return [own];
    const content = inner[frames.indexOf(line)];
    if (!content) return [{ ...own, states: ["unread"] }];
    const placeOf = (place: Place): Place =>
      markers[place] && !markers[line.place] ? place : line.place;
    for (const place of order) view.left[placeOf(place)] += content.left[place];
    return [own, ...content.lines.map((each) => ({ ...each, place: placeOf(each.place) }))];
  });
  return { ...view, lines: order.flatMap((place) => lines.filter((line) => line.place === place)) };
}

/** A list's own line has room for only its first few. */
function optionLines(context: Context, options: string[], offset: number, bytes: number): string[] {
  const rest = options.slice(offset);
  const shown = fit(rest, bytes - footerBytes, (option) => `option ${context.quote(option)}`);
  const left = rest.length - shown.length;
  const more = `Left out: ${left}. Observe with offset ${offset + shown.length} or more bytes.`;
  return left > 0 ? [...shown, more] : shown;
}

export async function observe({
  context,
  tab,
  document,
  within,
  bytes,
  offset,
}: Reading): Promise<string[]> {
  const most = offset + Math.ceil(bytes / shortestLine);
  const { title, lines: all, left } = await gather(document, most, within);
  if (!document.frame.parentFrame()) tab.retitle(title);
  const heading = headingOf(context, tab);
  const options = all[0]?.id === within ? all[0].options : undefined;
  if (options)
    return [heading, ...optionLines(context, options, offset, bytes - sizeOf([heading]))];
  const lines = all.slice(offset);

  let place: Place = "in";
  const shown = fit(lines, bytes - sizeOf([heading]) - footerBytes, (line) => {
    const marker = line.place === place ? undefined : markers[line.place];
    place = line.place;
    return marker ? `${marker}\n${write(context, line)}` : write(context, line);
  });
  for (const line of lines.slice(shown.length)) left[line.place]++;

  const counts = Object.entries({
    "in view": left.over + left.in,
    below: left.below,
    above: left.above,
  })
    .filter(([, count]) => count > 0)
    .map(([where, count]) => `${count} ${where}`);
  if (counts.length === 0)
    return [heading, ...(shown.length > 0 ? shown : ["Nothing more is shown."])];
  const next = `observe with offset ${offset + shown.length} or more bytes`;
  return [
    heading,
    ...shown,
    `Left out: at least ${counts.join(", ")}. Use find, extract or scroll, or ${next}.`,
  ];
}
