import { join, relative } from "node:path";
import { type ESTree, transformSync } from "rolldown/utils";
import type { Plugin } from "rolldown";
import { root } from "./sources.ts";

/** Puts text in the place of a stretch of the source. */
type Edit = [start: number, end: number, text: string];

/** By their source. Most programs take in the same contracts. */
const leanSources = new Map<string, string>();

/**
 * Making every schema would take a fifth of a service's start and of its memory. With this, a program
 * leaves out the contracts that it does not use, and makes each of the others at its first use.
 */
export const leanContracts: Plugin = {
  name: "lean-contracts",
  transform: {
    filter: { id: /[\\/]contracts[\\/].+\.ts$/, code: /from "zod"/ },
    handler(code, id) {
      // The checkout itself may lie in a folder of that name.
      if (relative(join(root, "contracts"), id).startsWith("..")) return undefined;
      if (!leanSources.has(code))
        leanSources.set(code, lean(code, this.parse(code, { lang: "ts" })));
      return leanSources.get(code);
    },
  },
  renderChunk: (code, { fileName }) => deferMarked(code, fileName),
};

function lean(code: string, { body }: ESTree.Program): string {
  return body
    .flatMap(valuesOf)
    .flatMap((value) => [...marked(value), ...schemasIn(value).flatMap(madeLazy)])
    .toSorted(([first], [second]) => second - first)
    .reduce((text, [start, end, put]) => text.slice(0, start) + put + text.slice(end), code);
}

/** Only a constant with one name can be read through a call. */
function valuesOf(statement: ESTree.Statement): ESTree.Expression[] {
  const declared = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
  if (declared?.type !== "VariableDeclaration" || declared.kind !== "const") return [];
  return declared.declarations.flatMap(({ id, init }) => (id.type === "Identifier" && init) || []);
}

/** Contracts have no effects, so a value that nobody reads need not be made. */
function marked({ type, start, end }: ESTree.Expression): Edit[] {
  if (type !== "CallExpression" && type !== "TSSatisfiesExpression") return [];
  return [
    [start, start, "/* @__PURE__ */ onFirstUse(() => ("],
    [end, end, "))"],
  ];
}

const markedValue = /([\w$]+) = \/\* @__PURE__ \*\/ onFirstUse\(/g;
/** How a module that is loaded on demand declares its names. */
const hoistedNames = /^var [\w$, ]+;$/gm;

function onFirstUse<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}

/**
 * Turns each use of a marked value into a call. Once its declaration has another name, the uses are
 * those of a global, and `define` replaces just those.
 */
function deferMarked(code: string, fileName: string): string {
  const names = new Set(Array.from(code.matchAll(markedValue), ([, name = ""]) => name));
  if (names.size === 0) return code;
  const renamed = code
    .replaceAll(markedValue, (_all, name: string) => `${name}$get = onFirstUse(`)
    .replaceAll(hoistedNames, (line) =>
      line.replaceAll(/[\w$]+/g, (name) => (names.has(name) ? `${name}$get` : name)),
    );
  const define = Object.fromEntries([...names].map((name) => [name, `${name}$get()`]));
  const deferred = transformSync(fileName, `${renamed}\n${onFirstUse}`, { define });
  if (deferred.errors.length > 0) throw new AggregateError(deferred.errors);
  return deferred.code;
}

type Property = Extract<ESTree.ObjectPropertyKind, { type: "Property" }>;
type Field = Property & { key: ESTree.IdentifierName };

/** The schemas of each entry, if the value is a table such as `{ … } satisfies Operations`. */
function schemasIn(value: ESTree.Expression): Field[] {
  if (value.type !== "TSSatisfiesExpression") return [];
  return propertiesOf(value.expression)
    .flatMap((entry) => propertiesOf(entry.value))
    .filter((field): field is Field => field.key.type === "Identifier")
    .filter(({ key }) => ["input", "output", "row"].includes(key.name));
}

function propertiesOf(value: ESTree.Expression): Property[] {
  if (value.type === "TSAsExpression") return propertiesOf(value.expression);
  if (value.type !== "ObjectExpression") return [];
  return value.properties.filter((each) => each.type === "Property");
}

function madeLazy({ key: { name }, start, value }: Field): Edit[] {
  return [
    [start, value.start, `get ${name}() { return Object.defineProperty(this, "${name}", { value: `],
    [value.end, value.end, ` }).${name}; }`],
  ];
}
