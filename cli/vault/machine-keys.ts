import type { Command } from "commander";
import { connect } from "../host/connect.ts";
import { print } from "../output.ts";
import { table } from "../text/table.ts";
import { type OwnerOptions, asOwner, ownerCommand } from "./owner.ts";
import { findResource } from "./resources.ts";

export function addMachineKeyCommand(vault: Command): void {
  ownerCommand(vault, "machine-key")
    .description("let machines be signed in to with an SSH key, even while the vault is locked")
    .argument("[resource]", "its id or label; with none, list those that are marked")
    .option("--remove", "end that")
    .action(
      async (
        name: string | undefined,
        options: OwnerOptions & { remove?: true },
        command: Command,
      ) => {
        if (name) {
          await asOwner(options, async (host, proof) => {
            const { id } = await findResource(host, proof, name);
            const operation = options.remove ? "vault.revokeMachineKey" : "vault.allowMachineKey";
            await host.call(operation, { proof, resource: id });
          });
        }
        print(command, await connect().call("vault.machineKeys", {}), (keys) => {
          if (keys.length === 0) return "No key is marked for unattended use.";
          const rows = table([
            ["ID", "LABEL"],
            ...keys.map(({ resource, label }) => [resource, label]),
          ]);
          return `${rows}\nThese are weaker than the rest of the vault: whoever can read the data folder can use them.`;
        });
      },
    );
}
