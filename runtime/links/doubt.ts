// Nothing that a machine sends is taken at its word.

import { BosunError, errorStatus } from "#contracts/errors.ts";
import type { OperationName } from "#contracts/index.ts";
import type { Operations } from "#contracts/operation.ts";
import type { EncodedBatch } from "../feeds/topic.ts";

export function nonsense(machine: string, name: string): BosunError {
  const hint = `\`bosun machines test ${machine}\` tests Bosun's programs there.`;
  return new BosunError(
    "failed",
    `${machine} gave an answer to ${name} that makes no sense.`,
    hint,
  );
}

/** A machine's word must not sign a person out. */
export function believed({ code, message, hint }: BosunError): BosunError {
  const known = typeof code === "string" && Object.hasOwn(errorStatus, code);
  const advice = typeof hint === "string" ? hint : undefined;
  return new BosunError(known && code !== "unauthorized" ? code : "failed", message, advice);
}

/** Whether a service can rely on a reply's shape. */
export async function isOutputOf(name: OperationName, reply: unknown): Promise<boolean> {
  const { workspaceOperations } = await import("#contracts/workspace.ts");
  const output = (workspaceOperations as Operations)[name]?.output;
  return typeof output === "object" && output.safeParse(reply).success;
}

/** All of a batch but its changes, with nothing added. */
export function headOf(batch: EncodedBatch): Omit<EncodedBatch, "changes"> {
  const { epoch, from, to, reset, more } = batch;
  if (typeof epoch !== "string" || typeof from !== "number" || typeof to !== "number")
    throw new TypeError("The batch does not say where it belongs");
  return { epoch, from, to, ...(reset && { reset: true }), ...(more && { more: true }) };
}

export function isChange(change: unknown): boolean {
  if (typeof change !== "object" || change === null) return false;
  const { put, remove, append, at, text } = change as Record<string, unknown>;
  if ("put" in change) return typeof (put as { id?: unknown } | null)?.id === "string";
  if ("remove" in change) return typeof remove === "string";
  return typeof append === "string" && typeof at === "number" && typeof text === "string";
}
