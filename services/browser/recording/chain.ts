import { createHash } from "node:crypto";
import type { AttemptEvent, Gap } from "#contracts/attempts.ts";

type WithoutHash<Event> = Event extends unknown ? Omit<Event, "hash"> : never;
export type Unlinked = WithoutHash<AttemptEvent>;

export interface Evidence {
  events: AttemptEvent[];
  seal?: string;
}

const gapTexts: Record<Gap, string> = {
  limit: "it reached the recorder's limit",
  crash: "the browser crashed",
  restart: "the browser service restarted",
  takeover: "someone else drove one of its tabs",
  interrupted: "it ended during a step",
  stopped: "its replay stopped before the last step was done",
  unseen: "a step's target could not be described",
};

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** The same for the same data, however a file orders its keys. */
export function digestOf(value: unknown): string {
  const sorted = (_key: string, part: unknown): unknown =>
    typeof part === "object" && part !== null && !Array.isArray(part)
      ? Object.fromEntries(
          Object.entries(part).toSorted(([one], [other]) => (one < other ? -1 : 1)),
        )
      : part;
  return sha256(JSON.stringify(value, sorted));
}

export function linked(previous: string, event: Unlinked): AttemptEvent {
  return { ...event, hash: digestOf([previous, event]) };
}

/** Why a record is not complete evidence. Without `sealOf`, whoever made it is believed. */
export function faultsOf({ events, seal }: Evidence, sealOf?: (hash: string) => string): string[] {
  const broken = events.findIndex(
    ({ hash, ...event }, index) => linked(events[index - 1]?.hash ?? "", event).hash !== hash,
  );
  if (broken >= 0) return [`It was altered: event ${broken + 1} does not match its hash.`];
  const gaps = new Set(events.flatMap((event) => (event.kind === "gap" ? event.gap : [])));
  const faults = [...gaps].map((gap) => `It has a gap: ${gapTexts[gap]}.`);
  const last = events.at(-1);
  if (events[0]?.kind !== "start" || last?.kind !== "end")
    return [...faults, "It has no end: it is still being recorded, or was cut short."];
  if (sealOf && seal !== sealOf(last.hash))
    faults.push("It lacks this host's seal: it was altered, or recorded elsewhere.");
  if (!events.some(({ kind }) => kind === "step")) faults.push("It has no steps.");
  return faults;
}
