import type { Resource } from "#contracts/vault.ts";
import type { Service } from "#runtime/service.ts";
import type { Parts } from "../parts.ts";
import { describeEdit, edited, newResource } from "./editing.ts";
import { type StoredResource, plainFields, valueOf, withoutValues } from "./resource.ts";
import { oneTimeCode, readTotp } from "./totp.ts";

export function serveResources(service: Service, parts: Parts): void {
  const { vault, owner, resources, receipts, replies } = parts;

  service.handle("vault.list", ({ proof, query, kind, limit }, call) => {
    vault.requireKey();
    const proven = owner.check(proof, call);
    const found = resources.search({ owner: proven, query, kind });
    const shown = found.slice(0, limit).map(proven ? forOwner : withoutValues);
    return { resources: shown, total: found.length };
  });

  service.handle("vault.get", ({ proof, resource: id }, call) => {
    const proven = owner.check(proof, call);
    const resource = resources.require(id, { owner: proven });
    return { ...withoutValues(resource), values: proven ? plainFields(resource) : [] };
  });

  service.handle("vault.reveal", async ({ proof, resource: id, field, copy, code }, call) => {
    const by = owner.require(proof, call);
    const resource = resources.require(id, { owner: true });
    const value = valueOf(resource, field);
    const reply = code ? await oneTimeCode(value) : { value };
    const what = `${code ? "a one-time code" : field} of ${resource.label}`;
    const [act, verb] = copy ? ["copied", "Copied"] : ["revealed", "Revealed"];
    receipts.record({ act, summary: `${verb} ${what}`, by, resources: [id] });
    return reply;
  });

  service.handle("vault.save", async ({ proof, ...edit }, call) => {
    const totp = edit.fields?.find(({ name }) => name === "totp")?.value;
    if (totp !== undefined) await readTotp(totp);
    const by = owner.require(proof, call);
    return replies.once(call, ["save", edit], () => {
      const now = Date.now();
      const known =
        edit.resource !== undefined && resources.require(edit.resource, { owner: true });
      const after = edited(known || newResource(now), edit, now);
      resources.put(after);
      if (known) vault.scrub();
      const summary = known
        ? describeEdit(known, after)
        : `Added ${after.label} (access: ${after.access})`;
      receipts.record({ act: known ? "changed" : "added", summary, by, resources: [after.id] });
      return { resource: after.id };
    });
  });

  service.handle("vault.delete", ({ proof, resource: id }, call) => {
    const by = owner.require(proof, call);
    return replies.once(call, ["delete", id], () => {
      const { label } = resources.require(id, { owner: true });
      resources.remove(id);
      vault.scrub();
      receipts.record({ act: "deleted", summary: `Deleted ${label}`, by, resources: [id] });
      return {};
    });
  });
}

function forOwner(resource: StoredResource): Resource {
  return { ...withoutValues(resource), detail: plainFields(resource)[0]?.value.slice(0, 100) };
}
