import type { ToolItem } from "#contracts/items.ts";
import { mediaTypeOf, mediaTypes } from "#machine/sessions/media-types.ts";

const anyExtension = new RegExp(`\\.(${[...mediaTypes.keys()].join("|")})\\b`, "i");

/** A listing of a folder of icons should not bury what the session made. */
const mostMentions = 12;

/** The images and videos that a tool call names as its files, in its command or in its output. */
export function mediaPathsOf({ paths, command = "", output, permission }: ToolItem): string[] {
  if (permission === "denied") return [];
  const mentioned = [command, output].flatMap(mentionsIn);
  return [...paths.filter(mediaTypeOf), ...(mentioned.length > mostMentions ? [] : mentioned)];
}

function mentionsIn(text: string): string[] {
  if (!anyExtension.test(text)) return [];
  const quoted = [...text.matchAll(/(["'`])([^"'`\n]+)\1/g)].map((match) => match[2] ?? "");
  const words = text.split(/[\s"'`()<>[\]=,;]+/).map((word) => word.replace(/[.:!]$/, ""));
  return [...new Set([...quoted, ...words])].filter(mediaTypeOf);
}
