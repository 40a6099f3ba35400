import { BosunError } from "#contracts/errors.ts";
import type { Change } from "#contracts/feed.ts";
import type { Trail } from "#contracts/place-schema.ts";
import { machineOf, pathOf, placeOf } from "#contracts/places.ts";
import { isChange } from "./doubt.ts";

type Fields = Record<string, unknown>;

/** A copy in which what lies at the end of each trail has been changed. */
function changed(
  value: unknown,
  trails: Trail[],
  change: (found: unknown) => unknown,
  notAList = (found: unknown): unknown => found,
): unknown {
  const along = (part: unknown, [key, ...rest]: Trail): unknown => {
    if (part === undefined || part === null) return part;
    if (key === undefined) return change(part);
    if (key === "*" && Array.isArray(part)) return part.map((item) => along(item, rest));
    if (key === "*") return notAList(part);
    if (typeof part !== "object") return part;
    return key in part ? { ...part, [key]: along((part as Fields)[key], rest) } : part;
  };
  return trails.reduce(along, value);
}

/**
 * The machine that an input names, by a place or by `machine`, and the input as that machine takes
 * it. `named` is false if it holds neither.
 */
export function unqualified(
  input: unknown,
  trails: Trail[],
): { machine: string | undefined; named: boolean; input: unknown } {
  const machines = new Set<string | undefined>();
  const plain = changed(input, trails, (found) => {
    if (typeof found !== "string") return found;
    machines.add(machineOf(found));
    return pathOf(found);
  });
  const { machine: chosen, ...rest } = (plain ?? {}) as Fields;
  const others = [...machines].filter((each) => each !== undefined);
  if (typeof chosen === "string") others.push(chosen);
  const [machine] = others;
  if (others.some((each) => each !== machine)) {
    const message = `This call names several machines: ${[...new Set(others)].join(" and ")}.`;
    throw new BosunError("invalid", message, "Name one.");
  }
  const named = machines.size > 0 || machine !== undefined;
  return { machine, named, input: typeof chosen === "string" ? rest : plain };
}

/** Whatever a machine says, its places come out as places on that machine. */
export function qualified(machine: string, value: unknown, trails: Trail[]): unknown {
  const change = (found: unknown): string =>
    placeOf(machine, typeof found === "string" ? found : "");
  return changed(value, trails, change, () => []);
}

export function qualifiedChanges(machine: string, changes: string, trails: Trail[]): Change[] {
  const inChange = trails.map((trail) => ["*", "put", ...trail]);
  if (trails.some((trail) => trail.join() === "id"))
    inChange.push(["*", "remove"], ["*", "append"]);
  const parsed: unknown = JSON.parse(changes);
  if (!Array.isArray(parsed) || !parsed.every(isChange))
    throw new TypeError("The batch holds no list of changes");
  return qualified(machine, parsed, inChange) as Change[];
}

/** A scope is a folder, or JSON that begins with one. */
export function unqualifiedScope(scope: string): { machine: string | undefined; scope: string } {
  const opening = scope.startsWith('["') ? '["' : "";
  const place = scope.slice(opening.length);
  return { machine: machineOf(place), scope: opening + pathOf(place) };
}
