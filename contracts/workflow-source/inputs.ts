import { BosunError } from "../errors.ts";
import type { InputValue, Workflow, WorkflowInput } from "../workflow-format.ts";

const booleans = new Map([
  ["true", true],
  ["yes", true],
  ["false", false],
  ["no", false],
]);

/** The value as the input's type, or nothing if it is not one. */
export function asType(
  { type, choices }: WorkflowInput,
  value: InputValue,
): InputValue | undefined {
  const text = String(value);
  if (choices) return choices.find((choice) => choice === text);
  if (type === "boolean") return booleans.get(text.trim().toLowerCase());
  if (type !== "number") return text;
  return text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

export function expectedOf({ type, choices }: WorkflowInput): string {
  if (choices) return `one of ${choices.join(", ")}`;
  return type === "boolean" ? "true or false" : "a number";
}

/** Every input's value, typed and with its default. Refuses what is unknown, missing or wrong. */
export function resolveInputs(
  { inputs = {} }: Pick<Workflow, "inputs">,
  given: Record<string, InputValue>,
): Record<string, InputValue> {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(inputs, name));
  if (unknown !== undefined) {
    const hint = `It has: ${Object.keys(inputs).join(", ") || "none"}.`;
    throw new BosunError("invalid", `The workflow has no input ${unknown}.`, hint);
  }
  const entries = Object.entries(inputs).map(([name, input]) => {
    const value = Object.hasOwn(given, name) ? given[name] : input.default;
    if (value === undefined)
      throw new BosunError("invalid", `The input ${name} is required.`, `Add --input ${name}=…`);
    const typed = asType(input, value);
    if (typed === undefined)
      throw new BosunError("invalid", `The input ${name} must be ${expectedOf(input)}.`);
    return [name, typed];
  });
  return Object.fromEntries(entries);
}
