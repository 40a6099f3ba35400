import { z } from "zod";
import type { Operations } from "./operation.ts";
import { Proof } from "./vault-inputs.ts";

const callers = ["user"] as const;
const nothing = z.strictObject({});
const whose = { agent: z.string().max(64), profile: z.string().max(64).default("default") };
const variable = z
  .string()
  .regex(/^[A-Za-z_]\w{0,199}$/, "A variable's name has letters, digits and underscores");
const launch = z.string().max(100).describe("The digest that `agents.launch` gave");

/** A field that the owner lets one agent have in its environment. */
export const AgentKey = z.object({ ...whose, variable, field: z.string(), launch });
export type AgentKey = z.infer<typeof AgentKey>;

export const agentKeyOperations = {
  "agents.launch": {
    service: "sessions",
    callers,
    deadline: 120_000,
    summary: "How a profile would be started now, for the vault's owner to approve",
    input: z.strictObject({ ...whose, machine: z.string().optional() }),
    output: z.object({
      command: z.array(z.string()),
      variables: z.array(z.string()).describe("The names of those that are not the login shell's"),
      launch: z.string().describe("A digest of all that, with the values and the program's bytes"),
    }),
  },
  "agents.vaultKeys": {
    service: "sessions",
    callers,
    summary: "The variables that a profile asks the vault for, after adding or removing one",
    input: z.strictObject({ ...whose, add: variable.optional(), remove: variable.optional() }),
    output: z.array(z.string()),
  },
  "vault.allowAgentKey": {
    service: "vault",
    callers,
    summary: "Make a field visible to an agent, for as long as it is started the same way",
    input: z.strictObject({ proof: Proof, resource: z.string(), ...AgentKey.shape }),
    output: nothing,
  },
  "vault.revokeAgentKey": {
    service: "vault",
    callers,
    summary: "Stop giving an agent a field. One that is running keeps it",
    input: z.strictObject({ proof: Proof, ...whose, variable }),
    output: nothing,
  },
  "vault.releaseAgentKeys": {
    service: "vault",
    callers: ["sessions"],
    summary: "The values that the owner approved for this launch",
    input: z.strictObject({ ...whose, variables: z.array(variable), launch }),
    output: z.record(z.string(), z.string()),
  },
} as const satisfies Operations;
