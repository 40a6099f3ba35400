import { Lexer, type Node, YAMLMap, isAlias, isMap, isNode, isScalar, isSeq } from "yaml";
import { workflowLimits } from "../workflow-format.ts";

export class YamlFault extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

/** Under these, YAML's `5` and `true` are meant as the text that was typed. */
const textKeys = new Set(
  "id name title needs if agent prompt approval run stdin choices".split(" "),
);
const numberKeys = new Set(["minutes", "retries", "parallel"]);
const mostAliases = 4 * workflowLimits.steps;
const mostTokens = 300_000;
const deepest = 20;

/** Parsing costs by the token, so a file of a million commas is refused before that. */
export function refuseCostly(text: string): void {
  let [tokens, depth] = [0, 0];
  for (const token of new Lexer().lex(text)) {
    if (token === "[" || token === "{") depth += 1;
    else if (token === "]" || token === "}") depth -= 1;
    if (depth > 10 * deepest) throw new YamlFault(0, "This is nested too deeply");
    if (++tokens > mostTokens)
      throw new YamlFault(0, `A workflow file can have ${mostTokens} YAML tokens`);
  }
}

/**
 * Makes a document say what its author meant, and refuses one that would cost too much to unfold.
 * The library's own checks of keys and aliases take quadratic time, or refuse fair use.
 */
export function tidy(root: unknown): void {
  const weights = new Map<string, number>();
  let aliases = 0;

  function weigh(node: unknown, keys: string[]): number {
    if (!isNode(node)) return 0;
    const refuse = (message: string): never => {
      throw new YamlFault(node.range?.[0] ?? 0, message);
    };
    if (keys.length > deepest) refuse("This is nested too deeply");
    if (isAlias(node)) {
      if (++aliases > mostAliases) refuse(`A workflow file can have ${mostAliases} aliases`);
      return (
        weights.get(node.source) ?? refuse(`*${node.source} names no anchor that ends before it`)
      );
    }
    if (node.tag?.startsWith("!")) refuse("Put text that begins with ! in quotes");
    if (node.anchor) weights.delete(node.anchor);
    const weight = 1 + weighParts(node, keys);
    if (weight > workflowLimits.source)
      refuse(`With its aliases written out, this has over ${workflowLimits.source} characters`);
    if (node.anchor) weights.set(node.anchor, weight);
    return weight;
  }

  function weighParts(node: Node, keys: string[]): number {
    if (isSeq(node))
      return node.items.reduce<number>((sum, item) => sum + weigh(item, [...keys, ""]), 0);
    if (isScalar(node)) {
      const isText = keys.at(-2) === "env" || textKeys.has(keys.findLast(Boolean) ?? "");
      if (isText && node.value !== null) node.value = node.source;
      else if (numberKeys.has(keys.at(-1) ?? "") && /^\d+(\.\d+)?$/.test(node.source ?? ""))
        node.value = Number(node.source);
      return node.source?.length ?? 0;
    }
    if (!isMap(node)) return 0;
    const seen = new Set<string>();
    let weight = 0;
    node.items = node.items.filter((pair) => {
      const { key, value } = pair;
      const name = isScalar(key) ? (key.source ?? "") : undefined;
      const offset = (isNode(key) ? key : node).range?.[0] ?? 0;
      if (name === undefined) throw new YamlFault(offset, "A key is plain text");
      if (seen.has(name)) throw new YamlFault(offset, `${name} is given twice`);
      seen.add(name);
      weight += name.length + weigh(value, [...keys, name]);
      // A key with nothing after it is as good as left out, but is enough to declare an input.
      if (value !== null && !(isScalar(value) && value.value === null)) return true;
      pair.value = new YAMLMap();
      return keys.join() === "inputs";
    });
    return weight;
  }

  weigh(root, []);
}
