import { setTimeout as sleep } from "node:timers/promises";
import { type PageDocument, TargetFault } from "../page/document.ts";

/** An advertisement's frame may hang, reload or never load. */
const frameMilliseconds = 2000;

export const mostFrames = 30;

/** What a frame gives, unless it goes away or takes too long. */
export async function fromFrame<T>(reading: Promise<T>): Promise<T | undefined> {
  const done = new AbortController();
  try {
    return await Promise.race([reading, sleep(frameMilliseconds, undefined, done)]);
  } catch (error) {
    if (error instanceof TargetFault || /detached|destroyed/i.test(String(error))) return undefined;
    throw error;
  } finally {
    done.abort();
  }
}

/** The same, for the frame in one of a document's elements. */
export function fromFrameIn<T>(
  parent: PageDocument,
  id: number,
  read: (document: PageDocument) => Promise<T>,
): Promise<T | undefined> {
  return fromFrame(parent.inside(id).then((document) => document && read(document)));
}
