import type { Definition } from "#contracts/tasks.ts";
import type { Schedule } from "./schedule.ts";

/** A time that is noticed within this long is not missed: a restart takes a moment. */
export const grace = 60_000;
const mostCounted = 25;

export interface Settlement {
  /** The time to start a run for. */
  start?: number;
  missed?: { first: number; count: number; more: boolean };
  next?: number;
}

/** Pure. What becomes of the times from the stored one, which has come, until now. */
export function settle(
  schedule: Schedule,
  due: number,
  now: number,
  rule: Definition["missed"],
): Settlement {
  const passed = [due];
  let next = schedule(due);
  while (next !== undefined && next <= now && passed.length <= mostCounted) {
    passed.push(next);
    next = schedule(next);
  }
  const beyond = next !== undefined && next <= now;
  const latest = beyond ? latestBy(schedule, due, now) : (passed.at(-1) ?? due);
  const starts = rule === "latest" || now - latest <= grace;
  const seen = passed.length - Number(starts && !beyond);
  const missed = { first: due, count: Math.min(seen, mostCounted), more: seen > mostCounted };
  return {
    start: starts ? latest : undefined,
    missed: seen > 0 ? missed : undefined,
    next: beyond ? schedule(now) : next,
  };
}

/** By halving, as a year of minutes is too many to walk through. */
function latestBy(schedule: Schedule, due: number, now: number): number {
  let [latest, bound] = [due, now];
  while (latest < bound) {
    const middle = Math.floor((latest + bound) / 2);
    const found = schedule(middle);
    if (found !== undefined && found <= bound) latest = found;
    else bound = middle;
  }
  return latest;
}
