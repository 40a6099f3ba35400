import fc from "fast-check";
import { z } from "zod";

// Inputs made from an operation's schema: a plain one, with one field at a time replaced.

interface Shape {
  type?: string;
  const?: unknown;
  enum?: unknown[];
  pattern?: string;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  required?: string[];
  items?: Shape;
  anyOf?: Shape[];
  oneOf?: Shape[];
}

/** Values that exist on the host, by the name of the field that takes them. */
export type Known = Record<string, unknown>;

export interface Variant {
  /** The field and what was put there. */
  label: string;
  input: unknown;
}

type Replacements = (shape: Shape, field: string) => Record<string, unknown>;

/** More than Linux lets one argument of a program have. */
const longText = 200_000;
const choicesOf = (shape: Shape): Shape[] | undefined => shape.anyOf ?? shape.oneOf;

/** By pattern. To make one can take a second. */
const samples = new Map<string, string>();

function plainText({ pattern, minLength = 0 }: Shape): string {
  const text = "sample".padEnd(minLength, "s");
  const rule = new RegExp(pattern ?? "", "u");
  if (rule.test(text)) return text;
  const sample =
    samples.get(rule.source) ??
    fc.sample(fc.stringMatching(rule), { seed: 1, numRuns: 1 }).join("");
  samples.set(rule.source, sample);
  return sample;
}

function plainValue(shape: Shape, field: string, known: Known): unknown {
  const [choice] = choicesOf(shape) ?? [];
  if (choice) return plainValue(choice, field, known);
  if (shape.enum || "const" in shape) return shape.enum?.[0] ?? shape.const;
  if (shape.type === "array") {
    return Array.from({ length: shape.minItems ?? 1 }, () =>
      plainValue(shape.items ?? {}, field, known),
    );
  }
  if (shape.type === "object") {
    const required = shape.required ?? [];
    return Object.fromEntries(
      required.map((key) => [key, plainValue(shape.properties?.[key] ?? {}, key, known)]),
    );
  }
  if (shape.type === "boolean") return false;
  if (shape.type !== "string") return Math.max(1, shape.minimum ?? 0);
  return known[field] ?? plainText(shape);
}

function* variantsIn(
  shape: Shape,
  field: string,
  known: Known,
  replacements: Replacements,
): Generator<Variant> {
  const choices = choicesOf(shape);
  for (const choice of choices ?? []) yield* variantsIn(choice, field, known, replacements);
  if (choices) return;

  for (const [name, input] of Object.entries(replacements(shape, field)))
    yield { label: `: ${name}`, input };
  if (shape.items) {
    for (const { label, input } of variantsIn(shape.items, field, known, replacements))
      yield { label: `[0]${label}`, input: [input] };
  }
  for (const [key, property] of Object.entries(shape.properties ?? {})) {
    const plain = plainValue(shape, field, known) as object;
    for (const { label, input } of variantsIn(property, key, known, replacements))
      yield { label: `.${key}${label}`, input: { ...plain, [key]: input } };
  }
}

export function variantsOf(schema: z.ZodType, known: Known): Variant[] {
  const shape = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }) as Shape;
  return [malformed, odd].flatMap((replace) => [...variantsIn(shape, "", known, replace)]);
}

/** A value of another type, and one past each limit. */
const malformed: Replacements = ({ type, maxLength, maxItems, maximum }) => ({
  ...(type && { "another type": type === "array" ? "text" : [[]] }),
  ...(maxLength && { "too long": "x".repeat(maxLength + 1) }),
  ...(maxItems && { "too many": Array.from({ length: maxItems + 1 }, () => "x") }),
  ...(maximum && { "too great": maximum * 2 + 1 }),
});

/** What the schema may well let through, and a handler may not expect. None names a real place. */
const odd: Replacements = (shape, field) => {
  const { type, minimum, maximum, maxLength = longText, additionalProperties } = shape;
  if (shape.enum || "const" in shape) return {};
  if (/^(wait|seconds|port)$/.test(field)) return {};
  if (type === "number" || type === "integer")
    return { least: minimum ?? -1, greatest: maximum ?? Number.MAX_VALUE };
  if (type === "array") return { empty: [] };
  if (type === "object" && typeof additionalProperties === "object")
    return { "an inherited key": { constructor: plainValue(additionalProperties, field, {}) } };
  if (type !== "string") return {};
  return {
    empty: "",
    "an inherited key": "constructor",
    "an option": "--unheard-of",
    punctuation: `a'"%_\\*?[({$ &#\n\uD800`,
    "a zero": "a\0b",
    longest: "x".repeat(Math.min(maxLength, longText)),
  };
};
