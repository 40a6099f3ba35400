import { diffArrays } from "diff";
import { type Pair, type YAMLMap, type YAMLSeq, isMap, isSeq } from "yaml";
import { insertInBlock, removeFromBlock, replaceInBlock } from "./blocks.ts";
import { insertInBrackets, removeFromBrackets, replaceInBrackets } from "./brackets.ts";
import { parsed } from "./parsed.ts";
import { type Entry, type Splice, endOf, startOf } from "./positions.ts";
import { type Style, inline, isRecord } from "./render.ts";

/**
 * Changes a YAML or JSON text so that it reads as `wanted`, touching only the nodes that differ.
 * The result is read back, and is undefined unless it is right: a value that an alias shares, say,
 * may not be open to change alone.
 */
export function rewrite(text: string, wanted: unknown): string | undefined {
  const json = /^\s*\{\s*["}]/.test(text);
  return (
    approach(text, wanted, { json, quoted: false }) ??
    approach(text, wanted, { json, quoted: true })
  );
}

/** Each round adds or removes at most one entry of a collection, so its splices never overlap. */
function approach(start: string, wanted: unknown, style: Style): string | undefined {
  const mostRounds = 250;
  let text = start;
  for (let round = 0; round < mostRounds; round++) {
    const { document, data: present } = parsed(text);
    if (present === undefined) return undefined;
    if (isSame(present, wanted)) return text;
    const splices = within(text, document.contents, present, wanted, style);
    const next = apply(text, splices ?? []);
    if (next === text) return undefined;
    text = next;
  }
  return undefined;
}

function apply(text: string, splices: Splice[]): string {
  let reached = 0;
  let result = "";
  for (const { from, to, insert } of splices.toSorted((one, other) => one.from - other.from)) {
    result += text.slice(reached, from) + insert;
    reached = to;
  }
  return result + text.slice(reached);
}

export function isSame(one: unknown, other: unknown): boolean {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other)
    return Object.is(one, other);
  const entries = Object.entries(one);
  return (
    Array.isArray(one) === Array.isArray(other) &&
    entries.length === Object.keys(other).length &&
    entries.every(([key, value]) => isSame(value, (other as Record<string, unknown>)[key]))
  );
}

/** A key with its value. An item of a list goes by its id, if it has one. */
type Named = [name: unknown, value: unknown];

function named(value: unknown): Named[] {
  if (!Array.isArray(value)) return Object.entries(value as object);
  return value.map((item) => [isRecord(item) ? (item.id ?? item.name) : item, item]);
}

/** Undefined where the node has to be written anew. */
function within(
  text: string,
  node: unknown,
  present: unknown,
  wanted: unknown,
  style: Style,
): Splice[] | undefined {
  if (!(isMap(node) && isRecord(wanted)) && !(isSeq(node) && Array.isArray(wanted)))
    return undefined;
  // JavaScript lists keys that look like numbers first, so the order comes from the text.
  const old = isMap(node) ? node.items.map((pair) => keyed(pair, present)) : named(present);
  const now = isMap(node) ? toBeWritten(old, present, wanted) : named(wanted);
  if (now.length === 0 && !node.flow) return undefined;

  const partners = isMap(node) ? matchKeys(old, now) : matchItems(old, now);
  const changes = old.flatMap(([name, value], index) => {
    const partner = now[partners[index] ?? -1];
    if (!partner) return [];
    if (isMap(node) && partner[0] !== name) {
      const key = node.items[index]?.key as Entry;
      return [{ from: startOf(key), to: endOf(text, key), insert: inline(partner[0], style, key) }];
    }
    return isSame(value, partner[1]) ? [] : change(text, node, index, value, partner[1], style);
  });
  if (changes.length > 0) return changes;

  const added = now.findIndex((_, index) => !partners.includes(index));
  if (added >= 0) {
    const [name, value] = now[added] as Named;
    const at = added === 0 ? 0 : partners.indexOf(added - 1) + 1;
    if (node.flow) return insertInBrackets(text, node, at, [name, value], style);
    return [
      insertInBlock(text, node, at, isMap(node) ? { [String(name)]: value } : [value], style),
    ];
  }
  const removed = partners.indexOf(-1);
  if (removed < 0) return [];
  if (node.flow) return removeFromBrackets(text, node, removed);
  return [removeFromBlock(text, node, removed)];
}

function change(
  text: string,
  parent: YAMLMap | YAMLSeq,
  index: number,
  present: unknown,
  wanted: unknown,
  style: Style,
): Splice[] {
  const entry = parent.items[index] as Entry;
  const node = isMap(parent) ? (entry as Pair).value : entry;
  // The first step of `steps: []` does not belong between those brackets.
  const unfolds = !parent.flow && isSame(present, []) && [wanted].flat().some(isRecord);
  const inner = unfolds ? undefined : within(text, node, present, wanted, style);
  if (inner) return inner;
  if (parent.flow) return [replaceInBrackets(text, entry, wanted, style)];
  return [replaceInBlock(text, parent, index, wanted, style)];
}

function keyed({ key }: Pair, map: unknown): Named {
  return [String(key), (map as Record<string, unknown>)[String(key)]];
}

/** What a merge key (`<<: *base`) brings in stays unwritten, and that key itself stays. */
function toBeWritten(old: Named[], present: unknown, wanted: unknown): Named[] {
  const read = new Map(named(present));
  const written = new Map(old);
  return [
    ...named(wanted).filter(([key, value]) => written.has(key) || !isSame(read.get(key), value)),
    ...old.filter(([key]) => !read.has(key)),
  ];
}

/** For each old entry, the index of the new one that it becomes, or -1. */
function matchKeys(old: Named[], now: Named[]): number[] {
  return old.map(([name, value], index) => {
    const same = now.findIndex(([other]) => other === name);
    const [there, itsValue] = now[index] ?? [];
    const isRenamed = isSame(value, itsValue) && !old.some(([other]) => other === there);
    return same < 0 && isRenamed ? index : same;
  });
}

function matchItems(old: Named[], now: Named[]): number[] {
  if (old.length === now.length) return old.map((_, index) => index);
  const partners: number[] = [];
  let reached = 0;
  const parts = diffArrays(old, now, { comparator: (one, other) => one[0] === other[0] });
  for (const { added, removed, count } of parts) {
    for (let each = 0; each < count; each++) {
      if (!added) partners.push(removed ? -1 : reached);
      if (!removed) reached++;
    }
  }
  return partners;
}
