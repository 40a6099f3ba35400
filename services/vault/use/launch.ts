import { BosunError } from "#contracts/errors.ts";
import type { Binding, Plan, UseResult } from "#contracts/vault-use.ts";
import { valueOf } from "../resources/resource.ts";
import type { Resources } from "../resources/resources.ts";
import { oneTimeCode } from "../resources/totp.ts";
import { call } from "./call.ts";
import { handOver } from "./fill.ts";
import { run, whileUnchanged } from "./run.ts";

export function bind(resources: Resources, id: string, field: string, into: string): Binding {
  const resource = resources.requireUsable(id);
  valueOf(resource, field);
  return { resource: id, field, label: resource.label, updatedAt: resource.updatedAt, into };
}

/** Refuses if a resource is not what it was when the plan was made. */
export function storedValuesOf(resources: Resources, { bindings }: Plan): string[] {
  return bindings.map(({ resource: id, field, updatedAt }) => {
    const resource = resources.requireUsable(id);
    if (resource.updatedAt === updatedAt) return valueOf(resource, field);
    const hint = "Deny this request, and have it made again.";
    throw new BosunError("conflict", "A resource has been edited since it was asked for.", hint);
  });
}

/** Carries out an approved plan, and never rejects. `onStart` follows the last check. */
export async function launch(
  plan: Plan,
  stored: string[],
  signal: AbortSignal,
  onStart: () => void,
): Promise<UseResult> {
  const { action, bindings } = plan;
  const start = async (work: (values: string[]) => Promise<UseResult>): Promise<UseResult> => {
    // A TOTP secret stays in the vault, and only its current code is used.
    const values = await Promise.all(
      stored.map(async (value, index) =>
        bindings[index]?.field === "totp" ? (await oneTimeCode(value)).value : value,
      ),
    );
    if (signal.aborted) return { status: "cancelled" };
    onStart();
    return work(values);
  };
  try {
    if (action.type === "call") return await start((values) => call(action, values, signal));
    if (action.type === "fill") return await start((values) => handOver(plan.id, values, signal));
    return await whileUnchanged(action, (changed) =>
      start((values) => run(plan, action, values, signal, changed)),
    );
  } catch (error) {
    // Any other message could quote a value, as that for a NUL in a variable does.
    const { code = "unknown" } = error as NodeJS.ErrnoException;
    const known = error instanceof BosunError;
    return {
      status: "failed",
      error: known ? error.message : `It could not be started (${code}).`,
    };
  }
}
