import { EventEmitter, once } from "node:events";
import type { UseResult } from "#contracts/vault-use.ts";

// The browser cannot be called from here, so it waits for the approved values and takes them.

const offerSeconds = 30;
const offers = new Map<string, string[]>();
const news = new EventEmitter().setMaxListeners(0);

function heard(event: string, signal: AbortSignal): Promise<boolean> {
  return once(news, event, { signal }).then(Boolean, () => false);
}

/** Holds the values in memory until they are taken, but not for long. */
export async function handOver(
  id: string,
  values: string[],
  stop: AbortSignal,
): Promise<UseResult> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), offerSeconds * 1000);
  const taking = heard(`taken ${id}`, AbortSignal.any([stop, late.signal]));
  offers.set(id, values);
  news.emit(`offered ${id}`);
  const taken = await taking;
  clearTimeout(timer);
  offers.delete(id);
  return taken
    ? { status: "completed" }
    : { status: "failed", error: "The page is no longer open." };
}

export async function offered(id: string, seconds: number): Promise<void> {
  if (!offers.has(id)) await heard(`offered ${id}`, AbortSignal.timeout(seconds * 1000));
}

export function take(id: string): string[] | undefined {
  const values = offers.get(id);
  if (offers.delete(id)) news.emit(`taken ${id}`);
  return values;
}
