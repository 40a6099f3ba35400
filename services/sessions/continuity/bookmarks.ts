import type { Kept } from "#machine/agents/history/archive.ts";
import type { Collection } from "#runtime/store/collection.ts";

/** How far one of an agent's own sessions has been read. */
export interface Bookmark {
  /** The agent's id. */
  id: string;
  /** What the session's stamp was when all of it had been read. */
  stamp?: string;
  /** The last turn that came from there, by Bosun's number, and how many events it had. */
  end?: { turn: number; events: number };
}

export type Bookmarks = Collection<Bookmark>;

export function isUnchanged(bookmark: Bookmark | undefined, { stamp }: Kept): boolean {
  return stamp !== undefined && stamp === bookmark?.stamp;
}
