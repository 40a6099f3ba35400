// What `browsing.watch` carries, as a line of JSON each. It imports no zod, so clients can use it.

import { byName } from "./name-order.ts";

export const devices = {
  phone: { width: 390, height: 844, touch: true },
  tablet: { width: 820, height: 1180, touch: true },
  laptop: { width: 1280, height: 800, touch: false },
  desktop: { width: 1920, height: 1080, touch: false },
} as const;

/** The `driver` of a tab that no agent may act in. */
export const person = "person";

export const browsingLimits = {
  tabs: 30,
  profiles: 20,
  bookmarks: 10_000,
  /** Characters of a folder's name, with those of the folders around it. */
  folderName: 500,
  visits: 50_000,
  downloads: 500,
  /** Characters of one paste or copy. */
  text: 1_000_000,
  copyFiles: 500,
  copyPages: 50,
  copyBytes: 200 * 2 ** 20,
  screenshotHeight: 16_000,
} as const;

/** By folder, and within each as the user has ordered them. */
export function inOrder<B extends { folder: string; position: number }>(bookmarks: B[]): B[] {
  return bookmarks.toSorted(
    (one, other) => byName(one.folder, other.folder) || one.position - other.position,
  );
}

/** What Chromium would ask in a window of its own, which is not in the picture. */
export type PageQuestion =
  | { kind: "list"; options: { label: string; index: number; disabled: boolean }[]; chosen: number }
  | { kind: "value"; type: string; value: string }
  | { kind: "files"; multiple: boolean };

export type FromView =
  /** A JPEG in base64, of a page of that size. Two more come at most before `drawn`. */
  | { type: "frame"; picture: string; width: number; height: number }
  /** The page may show a vault value. No frame comes, and no input counts, before `prove`. */
  | { type: "veiled" }
  | { type: "question"; question: PageQuestion }
  | { type: "focus"; editable: boolean }
  | { type: "copied"; text: string }
  /** The console or the network has new entries. */
  | { type: "news" }
  | { type: "refused"; message: string };

export const saveKinds = [
  "screenshot",
  "full-screenshot",
  "markdown",
  "links",
  "bundle",
  "media",
  "code",
  "site",
] as const;
