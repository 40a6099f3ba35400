import { BosunError } from "#contracts/errors.ts";
import type { Binding, Plan, UseResult } from "#contracts/vault-use.ts";
import { carryOut, failureOf } from "#machine/secret-run/run.ts";
import { valueOf } from "../resources/resource.ts";
import type { Resources } from "../resources/resources.ts";
import { oneTimeCode } from "../resources/totp.ts";
import { call } from "./call.ts";
import { handOver } from "./fill.ts";
import type { Runs } from "./runs.ts";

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
  elsewhere: Runs,
): Promise<UseResult> {
  const { id, actor, action, bindings } = plan;
  const release = async (): Promise<string[] | undefined> => {
    // A TOTP secret stays in the vault, and only its current code is used.
    const values = await Promise.all(
      stored.map(async (value, index) =>
        bindings[index]?.field === "totp" ? (await oneTimeCode(value)).value : value,
      ),
    );
    if (signal.aborted) return undefined;
    onStart();
    return values;
  };
  try {
    if (action.type === "run") {
      const variables = bindings.map(({ into }) => into);
      const order = { id, session: actor.session, action, variables };
      return await (action.machine
        ? elsewhere.carryOut(order, release, signal)
        : carryOut(order, release, signal));
    }
    const values = await release();
    if (!values) return { status: "cancelled" };
    return await (action.type === "call"
      ? call(action, values, signal)
      : handOver(id, values, signal));
  } catch (error) {
    return failureOf(error);
  }
}
