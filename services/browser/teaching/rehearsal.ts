import { BosunError } from "#contracts/errors.ts";
import type { Rehearsal, TaughtStep } from "#contracts/taught.ts";
import type { Service } from "#runtime/service.ts";
import { actOf } from "../approvals/classify.ts";
import { webAddressOf } from "../network/addresses.ts";
import { asksForSecret } from "../recording/redaction.ts";
import { namesTab } from "./lesson.ts";

async function checkVault(service: Service, { vault, target }: TaughtStep): Promise<void> {
  if (!vault || !target) return;
  const { resources } = await service.call("secrets.list", { query: target.origin });
  const resource = resources.find(
    ({ id, origins }) => id === vault.resource && origins?.includes(target.origin),
  );
  if (!resource)
    throw new BosunError("invalid", `The vault has no ${vault.resource} for ${target.origin}.`);
  if (!resource.fields.includes(vault.field))
    throw new BosunError("invalid", `“${resource.label}” has no field “${vault.field}”.`);
}

/** As far as the steps tell. The page decides when it is replayed. */
function requestOf(step: TaughtStep, earlier: TaughtStep[]): string | undefined {
  const { action, target = { role: "button", name: "" }, key = "" } = step;
  if (step.vault) return "vault";
  if (action === "upload") return "upload";
  if (action !== "click" && !/enter|return/i.test(key)) return undefined;
  const form = earlier.slice(earlier.findLastIndex((each) => each.lands) + 1);
  const fields = form.flatMap(({ action: did, target: field }) => {
    const label = field?.name ?? "";
    const type = asksForSecret(label) ? "password" : "text";
    return did === "fill" ? { label, type, autocomplete: "", value: "" } : [];
  });
  const submits = action === "press" || target.role === "button";
  return actOf({ ...target, fields: submits ? fields : [] });
}

/** Checks all that can be known without a page. It opens none, and takes nothing from the vault. */
export async function rehearse(service: Service, steps: TaughtStep[]): Promise<Rehearsal> {
  const results: Rehearsal["steps"] = [];
  for (const [index, step] of steps.entries()) {
    try {
      if (index === 0 && step.action !== "navigate" && step.action !== "new_tab")
        throw new BosunError("invalid", "No page is open yet. Begin with navigate.");
      if (step.url && !namesTab(step)) webAddressOf(step.url);
      await checkVault(service, step);
      results.push({ asks: requestOf(step, steps.slice(0, index)) });
    } catch (error) {
      if (!(error instanceof BosunError)) throw error;
      results.push({ problem: error.message });
    }
  }
  return { passed: results.every(({ problem }) => !problem), steps: results };
}
