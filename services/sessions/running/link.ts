import { setTimeout as sleep } from "node:timers/promises";
import { BosunError } from "#contracts/errors.ts";
import type { Machines } from "#machine/machines.ts";

/** Keeps a link that drops at each try from making a busy loop. */
const pauseMilliseconds = 100;

export function isLinkDown(error: unknown): boolean {
  return error instanceof BosunError && error.code === "link_down";
}

/** For `catch`: gives a fallback for any failure but a cut link, which `despiteCuts` outlasts. */
export function unlessCut<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (isLinkDown(error)) throw error;
    return fallback;
  };
}

/** Does work at a place, and begins it again each time that the link comes back after a cut. */
export async function despiteCuts<T>(
  machines: Machines,
  place: string,
  work: () => Promise<T>,
): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isLinkDown(error)) throw error;
    }
    await sleep(pauseMilliseconds);
    // The next try finds out why a wait has failed.
    await machines
      .of(place)
      .whenUp()
      .catch(() => {});
  }
}
