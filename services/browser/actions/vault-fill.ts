import { BosunError } from "#contracts/errors.ts";
import type { Input, Output } from "#contracts/index.ts";
import type { Run, StepOf } from "./run.ts";

type Fill = StepOf<"fill">;
type Field = Input<"secrets.fill">["fields"][number];

/** This step, and the fills right after it, so that one answer covers a whole login. */
async function fieldsFrom(
  { steps, context }: Run,
  first: Fill,
  origin: string,
): Promise<Map<Fill, Field>> {
  const fields = new Map<Fill, Field>();
  for (const step of steps.slice(steps.indexOf(first))) {
    if (step.action !== "fill") break;
    if (!step.vault) continue;
    const { document, id, ref } = context.refs.require(step.ref);
    const intent = await document.call("intentOf", id, "other");
    if (intent.origin !== origin) break;
    if (
      intent.role !== "textbox" ||
      (/^password$/i.test(step.vault.field) && intent.type !== "password")
    ) {
      const hint = "Values go into text fields, and a password only into a password field.";
      throw new BosunError("forbidden", `${ref} is not a field for that value.`, hint);
    }
    fields.set(step, { ...step.vault, into: context.quote(intent.name, 60) });
  }
  return fields;
}

async function ask(run: Run, origin: string, fields: Field[]): Promise<Output<"secrets.take">> {
  const { caller, driver, parts, stop } = run;
  const { service } = parts;
  const actor = { ...(caller.kind === "agent" && caller), id: `browser of ${driver}` };
  const purpose = "To fill in a form in the browser";
  const { request } = await service.call("secrets.fill", { actor, origin, purpose, fields });
  const withdraw = (): void =>
    void service.call("secrets.take", { request, withdraw: true }).catch(() => {});
  stop.signal.addEventListener("abort", withdraw);
  if (stop.signal.aborted) withdraw();
  run.request = request;
  try {
    for (;;) {
      const answer = await service.call("secrets.take", { request });
      if (answer.values || (answer.status !== "pending" && answer.status !== "running"))
        return answer;
    }
  } finally {
    run.request = undefined;
    stop.signal.removeEventListener("abort", withdraw);
  }
}

/** Resolves with a step's value once the vault's owner, or a grant of theirs, has allowed it. */
export async function secretFor(run: Run, step: Fill, origin: string): Promise<string> {
  if (run.values.get(step)?.origin !== origin) {
    const fields = await fieldsFrom(run, step, origin);
    const { values, status, error } = await ask(run, origin, [...fields.values()]);
    if (!values)
      throw new BosunError(
        "forbidden",
        `The vault gave no value: its request is ${status}.`,
        error,
      );
    for (const [index, each] of [...fields.keys()].entries()) {
      const value = values[index] ?? "";
      run.context.secrets.add(value);
      run.values.set(each, { origin, value });
    }
  }
  run.receipt.allowedBy = "vault";
  return run.values.get(step)?.value ?? "";
}
