import {
  type Expression,
  ExpressionError,
  type Lookup,
  evaluate,
  parseExpression,
  textOf,
} from "./expression.ts";

/** One `${{ … }}` in a text. */
export interface Reference {
  start: number;
  end: number;
  inner: string;
}

export function referencesIn(text: string): Reference[] {
  const found: Reference[] = [];
  for (let start = text.indexOf("${{"); start >= 0;) {
    const close = text.indexOf("}}", start);
    if (close < 0) throw new ExpressionError("A ${{ is never closed with }}");
    found.push({ start, end: close + 2, inner: text.slice(start + 3, close).trim() });
    start = text.indexOf("${{", close);
  }
  return found;
}

/** A condition may be written with or without `${{ }}` around it. */
export function parseCondition(text: string): Expression {
  return parseExpression(/^\$\{\{(.*)\}\}$/s.exec(text.trim())?.[1] ?? text);
}

/** In one pass, so that a value which itself holds `${{` stays text. */
export function fill(
  text: string,
  lookup: Lookup,
  present: (value: string, expression: Expression) => string = (value) => value,
): string {
  let [filled, done] = ["", 0];
  for (const { start, end, inner } of referencesIn(text)) {
    const expression = parseExpression(inner);
    filled += text.slice(done, start) + present(textOf(evaluate(expression, lookup)), expression);
    done = end;
  }
  return filled + text.slice(done);
}
