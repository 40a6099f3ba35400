import { z } from "zod";
import type { Operations } from "./operation.ts";
import { Proof } from "./vault-inputs.ts";

const service = "vault";
const callers = ["user"] as const;
const nothing = z.strictObject({});
const resource = z.string().max(100);

export const machineKeyOperations = {
  "vault.machineKeys": {
    service,
    callers,
    summary: "The SSH keys that machines may be signed in to with, even while the vault is locked",
    input: nothing,
    output: z.array(z.object({ resource, label: z.string() })),
  },
  "vault.allowMachineKey": {
    service,
    callers,
    summary: "Mark an SSH key for unattended use. That is weaker: no passphrase guards its copy",
    input: z.strictObject({ proof: Proof, resource }),
    output: nothing,
  },
  "vault.revokeMachineKey": {
    service,
    callers,
    summary: "Erase an SSH key's unattended copy. A link that is up stays up",
    input: z.strictObject({ proof: Proof, resource }),
    output: nothing,
  },
  "vault.releaseMachineKey": {
    service,
    callers: ["machines"],
    summary: "An SSH key that the owner marked for unattended use",
    input: z.strictObject({ resource, machine: z.string() }),
    output: z.object({
      label: z.string(),
      privateKey: z.string(),
      passphrase: z.string().optional(),
    }),
  },
} as const satisfies Operations;
