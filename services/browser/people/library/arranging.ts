import { browsingLimits, inOrder } from "#contracts/browser-view.ts";
import type { Bookmark } from "#contracts/bookmarks.ts";
import { BosunError } from "#contracts/errors.ts";
import { byName } from "#contracts/name-order.ts";

// Pure. Each change takes every bookmark, and gives those that are to be stored again.

export function folderOf(typed: string): string {
  const names = typed.split("/").map((name) => name.trim());
  return names.filter(Boolean).join("/");
}

function within(all: Bookmark[], folder: string): Bookmark[] {
  return inOrder(all.filter((each) => each.folder === folder));
}

function numbered(bookmarks: Bookmark[]): Bookmark[] {
  return bookmarks.map((each, index) => ({ ...each, position: index + 1 }));
}

function noFolder(folder: string): BosunError {
  const hint = "`bosun browsing bookmarks` lists them.";
  return new BosunError("not_found", `There is no folder of bookmarks “${folder}”.`, hint);
}

export function moved(
  all: Bookmark[],
  one: Bookmark,
  folder: string,
  place = Infinity,
): Bookmark[] {
  const others = within(all, folder).filter(({ id }) => id !== one.id);
  return numbered(others.toSpliced(place - 1, 0, { ...one, folder }));
}

export function sorted(all: Bookmark[], folder: string): Bookmark[] {
  const its = within(all, folder);
  if (folder && its.length === 0) throw noFolder(folder);
  return numbered(its.sort((one, other) => byName(one.title, other.title)));
}

/** Where it joins another folder, its bookmarks follow those that were there. */
export function renamed(all: Bookmark[], folder: string, to: string): Bookmark[] {
  const its = all.filter((each) => `${each.folder}/`.startsWith(`${folder}/`));
  if (!folder || its.length === 0) throw noFolder(folder);
  const last = Math.max(...all.map(({ position }) => position));
  const changed = inOrder(its).map((each, index) => ({
    ...each,
    folder: folderOf(to + each.folder.slice(folder.length)),
    position: last + index + 1,
  }));
  const most = browsingLimits.folderName;
  if (changed.every((each) => each.folder.length <= most)) return changed;
  const message = `A folder inside it would have a name of over ${most} characters.`;
  throw new BosunError("invalid", message, "Choose a shorter name.");
}
