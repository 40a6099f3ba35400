// The language of conditions and references. It has no calls, loops or assignments.

export type Expression =
  | { literal: string | number | boolean | null }
  | { path: string[] }
  | { not: Expression }
  | { operator: Operator; left: Expression; right: Expression };

const comparisons = ["==", "!=", "<", "<=", ">", ">=", "contains"] as const;
type Operator = (typeof comparisons)[number] | "&&" | "||";

export class ExpressionError extends Error {}

const mostTokens = 200;
const token = /\s*('[^']*'|"[^"]*"|[=!<>]=|&&|\|\||[<>!()]|[\p{L}\p{N}_.-]+|\S)/uy;
const words = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);

function tokensOf(text: string): string[] {
  const tokens: string[] = [];
  token.lastIndex = 0;
  for (let match; (match = token.exec(text));)
    if (tokens.push(match[1] ?? "") > mostTokens)
      throw new ExpressionError(`An expression can have ${mostTokens} parts`);
  return tokens;
}

export function parseExpression(text: string): Expression {
  const tokens = tokensOf(text);

  function chain(operators: readonly Operator[], operand: () => Expression): Expression {
    let left = operand();
    for (let operator; (operator = operators.find((each) => each === tokens[0]));) {
      tokens.shift();
      left = { operator, left, right: operand() };
    }
    return left;
  }

  const either = (): Expression =>
    chain(["||"], () => chain(["&&"], () => chain(comparisons, value)));

  function value(): Expression {
    const next = tokens.shift();
    if (next === undefined) throw new ExpressionError("The expression ends too soon");
    if (next === "!") return { not: value() };
    if (next === "(") {
      const inner = either();
      if (tokens.shift() !== ")") throw new ExpressionError("A ( is never closed");
      return inner;
    }
    if (/^['"]./s.test(next)) return { literal: next.slice(1, -1) };
    if (/^-?\d+(\.\d+)?$/.test(next)) return { literal: Number(next) };
    const word = words.get(next);
    if (word !== undefined) return { literal: word };
    if (/^[\p{L}_]/u.test(next)) return { path: next.split(".") };
    throw new ExpressionError(`Expected a value, not ${next}`);
  }

  const expression = either();
  if (tokens.length === 0) return expression;
  const known = [...comparisons, "&&", "||"].join(" ");
  throw new ExpressionError(`Expected one of ${known}, not ${tokens[0]}`);
}

export function pathsIn(expression: Expression): string[][] {
  if ("path" in expression) return [expression.path];
  if ("not" in expression) return pathsIn(expression.not);
  return "literal" in expression ? [] : [...pathsIn(expression.left), ...pathsIn(expression.right)];
}

export type Lookup = (path: string[]) => unknown;

export function evaluate(expression: Expression, lookup: Lookup): unknown {
  if ("literal" in expression) return expression.literal;
  if ("path" in expression) return lookup(expression.path) ?? null;
  if ("not" in expression) return !evaluate(expression.not, lookup);
  const { operator, left, right } = expression;
  return operators[operator](evaluate(left, lookup), evaluate(right, lookup));
}

export function textOf(value: unknown): string {
  if (value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** An output is text, so `'3'` is 3. What is no number is neither less nor more than anything. */
function numberOf(value: unknown): number {
  return textOf(value).trim() === "" ? NaN : Number(textOf(value));
}

function isSame(left: unknown, right: unknown): boolean {
  if (left === null || right === null) return left === right;
  const isNumeric = typeof left === "number" || typeof right === "number";
  return isNumeric ? numberOf(left) === numberOf(right) : textOf(left) === textOf(right);
}

const operators: Record<Operator, (left: unknown, right: unknown) => unknown> = {
  "||": (left, right) => left || right,
  "&&": (left, right) => left && right,
  "==": isSame,
  "!=": (left, right) => !isSame(left, right),
  "<": (left, right) => numberOf(left) < numberOf(right),
  "<=": (left, right) => numberOf(left) <= numberOf(right),
  ">": (left, right) => numberOf(left) > numberOf(right),
  ">=": (left, right) => numberOf(left) >= numberOf(right),
  contains: (left, right) =>
    Array.isArray(left)
      ? left.some((each) => isSame(each, right))
      : textOf(left).includes(textOf(right)),
};
