import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import type { Output } from "#contracts/index.ts";
import type { Service } from "#runtime/service.ts";
import { SealedCollection } from "../keys/sealed-collection.ts";
import { randomKey } from "../keys/sodium.ts";
import type { Parts } from "../parts.ts";
import { type StoredResource, findValue } from "../resources/resource.ts";

type Copy = Output<"vault.releaseMachineKey"> & { id: string };

function copyOf(resource: StoredResource): Copy | undefined {
  const { id, label } = resource;
  const privateKey = findValue(resource, "privateKey");
  return privateKey
    ? { id, label, privateKey, passphrase: findValue(resource, "passphrase") }
    : undefined;
}

/** It lies in a file, so what it seals is only as safe as the data folder. */
function hostKeyIn(file: string): Buffer {
  if (!existsSync(file)) {
    writeFileSync(`${file}.new`, randomKey(), { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
  }
  return readFileSync(file);
}

/** A link must come back while nobody is there to unlock the vault, so its key has a second copy. */
export function serveMachineKeys(service: Service, parts: Parts): void {
  const { vault, owner, resources, receipts } = parts;
  let hostKey: Buffer | undefined;
  const copies = new SealedCollection<Copy>(
    vault,
    "machine-keys",
    () => (hostKey ??= hostKeyIn(join(service.home.private, "unattended.key"))),
  );

  // A copy follows its resource, and goes with it.
  function follow(): void {
    if (vault.state !== "unlocked") return;
    for (const id of copies.ids()) {
      const resource = resources.get(id);
      const copy = resource && copyOf(resource);
      if (copy && JSON.stringify(copy) === JSON.stringify(copies.get(id))) continue;
      if (copy) copies.put(copy);
      else copies.remove(id);
      vault.scrub();
    }
  }
  vault.on("changed", follow).on("locking", follow);

  service.handle("vault.machineKeys", () =>
    copies.ids().length > 0 ? copies.all().map(({ id, label }) => ({ resource: id, label })) : [],
  );

  service.handle("vault.allowMachineKey", ({ proof, resource: id }, call) => {
    const by = owner.require(proof, call);
    const copy = copyOf(resources.require(id, { owner: true }));
    if (!copy) throw new BosunError("invalid", "That resource has no field privateKey.");
    if (copies.get(id)) return {};
    vault.commit(() => {
      copies.put(copy);
      const summary = `Marked ${copy.label} for unattended use by machines`;
      receipts.record({ act: "allowed", summary, by, resources: [id] });
    });
    return {};
  });

  service.handle("vault.revokeMachineKey", ({ proof, resource: id }, call) => {
    const by = owner.require(proof, call);
    const copy = copies.get(id);
    if (!copy) return {};
    vault.commit(() => {
      copies.remove(id);
      vault.scrub();
      const summary = `Ended the unattended use of ${copy.label}`;
      receipts.record({ act: "revoked", summary, by, resources: [id] });
    });
    return {};
  });

  service.handle("vault.releaseMachineKey", ({ resource, machine }) => {
    const copy = copies.ids().includes(resource) ? copies.get(resource) : undefined;
    if (!copy) {
      const hint = "Its owner can mark it with `bosun vault machine-key`.";
      throw new BosunError(
        "forbidden",
        "That key of the vault is not marked for unattended use.",
        hint,
      );
    }
    const { id, ...key } = copy;
    // Receipts are sealed, so none can be written while the vault is locked.
    if (vault.state === "unlocked") {
      const summary = `Signed in to ${machine} with ${key.label}`;
      receipts.record({ act: "used", summary, by: "machines", resources: [id] });
    }
    return key;
  });
}
