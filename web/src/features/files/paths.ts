import { pathOf } from "#contracts/places.ts";
import type { Place } from "./place.ts";

/** A path as the project knows it: relative, with forward slashes. Undefined if it leads outside. */
export function projectPath(project: string, named: string): string | undefined {
  const cwd = pathOf(project);
  const slashed = (path: string): string =>
    cwd.startsWith("/") ? path : path.replaceAll("\\", "/");
  const root = slashed(cwd).replace(/\/?$/, "/");
  const path = slashed(named);
  const inside = path.startsWith(root) ? path.slice(root.length) : path;
  if (/^(\/|~\/|[a-z]:\/)/i.test(inside)) return undefined;
  const parts: string[] = [];
  for (const part of inside.split("/")) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/") || undefined;
}

/** With its last slash, and empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function extensionOf(path: string): string {
  return /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
}

/** Whether a path is another, or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

/** Reads the `:12`, `:12:5`, `:12-20`, `(12,5)` or `#L12` after a path. */
export function placeOf(text: string): Place {
  const found = /(?::|#L)(\d+)(?:[:C](\d+))?(?:[-–]L?\d+)?$|\((\d+),(\d+)\)$/.exec(text);
  if (!found) return { path: text };
  const [line, column] = found.slice(1).filter(Boolean).map(Number);
  return { path: text.slice(0, found.index), line, column };
}

/** Enough to tell `main.py` from `console.log`, where no folder or line gives a file away. */
const familiar =
  /\.([cm]?[jt]sx?|json[cl]?|vue|svelte|py|rs|go|rb|java|kt|swift|cs|cpp|hpp|php|sh|sql|s?css|html|md|txt|toml|ya?ml|xml|csv|pdf|png|jpg|svg|docx|xlsx|pptx)$/;

/** The file that a word names, if it looks like one. In code, a bare file name is enough. */
export function placeNamedBy(word: string, inCode: boolean): Place | undefined {
  if (word.length > 500 || !word.includes(".")) return undefined;
  const place = placeOf(word);
  const { path, line } = place;
  if (!/^([a-z]:)?[^\s:*?"'`<>|=,;{}]*\.[a-z][a-z\d]{0,7}$/i.test(path)) return undefined;
  // Neither an address such as example.com/a.html, nor one such as example.com:8080.
  if (/^[\w-]+(\.[\w-]+)*\.(com|org|net|io|dev)(\/|$)/.test(path)) return undefined;
  const isKnown = familiar.test(path) && !/^\.\w+$/.test(path);
  return /[\\/]/.test(path) || (isKnown && (inCode || line)) || (inCode && line)
    ? place
    : undefined;
}

const words =
  /(?:[a-z]:(?=[\\/]))?[\w@~./\\\u00c0-\u024f+-]+(?::\d+(?::\d+|-\d+)?|#L\d+|\(\d+,\d+\))?/gi;

/** Cuts a text into what names a file and what does not. */
export function splitAtPlaces(text: string): { text: string; place?: Place }[] {
  const parts: { text: string; place?: Place }[] = [];
  let reached = 0;
  for (const { 0: found, index } of text.matchAll(words)) {
    const word = found.replace(/(?<!\.)\.+$/, "");
    const place = placeNamedBy(word, false);
    if (!place) continue;
    parts.push({ text: text.slice(reached, index) }, { text: word, place });
    reached = index + word.length;
  }
  return [...parts, { text: text.slice(reached) }].filter((part) => part.text);
}

/** Where an edit begins in a file as it now is. An agent's diff may hold only a piece of the file. */
export function lineOfEdit(file: string, oldText: string, newText: string): number | undefined {
  const [before = [], after = []] = [oldText, newText].map((text) => text.split(/\r?\n/));
  const first = Math.max(
    0,
    after.findIndex((line, index) => line !== before[index]),
  );
  const lineAt = (offset: number): number => file.slice(0, offset).split("\n").length;
  const whole = newText ? file.indexOf(after.join("\n")) : -1;
  if (whole >= 0) return lineAt(whole) + first;
  const changed = after[first]?.trim() ? file.indexOf(after[first]) : -1;
  return changed >= 0 ? lineAt(changed) : undefined;
}
