import type { InputValue, WorkflowInput } from "#contracts/workflow-format.ts";
import { t } from "../../../language/t.ts";

export type InputType = NonNullable<WorkflowInput["type"]>;

export const inputTypes: Record<InputType, () => string> = {
  string: () => t("Text"),
  number: () => t("Number"),
  boolean: () => t("On or off"),
  choice: () => t("Choice"),
  agent: () => t("Agent"),
};

export function typeOf({ type, choices }: WorkflowInput): InputType {
  return type ?? (choices ? "choice" : "string");
}

export function emptyValueOf({ type, choices }: WorkflowInput): InputValue {
  if (type === "boolean") return false;
  return type === "number" ? 0 : (choices?.[0] ?? "");
}
