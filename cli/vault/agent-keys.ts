import type { Command } from "commander";
import type { OnMachine } from "../agents/machine-option.ts";
import { UsageError } from "../failure.ts";
import { connect } from "../host/connect.ts";
import { print, say } from "../output.ts";
import { type OwnerOptions, asOwner, ownerCommand } from "./owner.ts";
import { findResource } from "./resources.ts";

interface Options extends OwnerOptions, OnMachine {
  profile: string;
  resource?: string;
  field: string;
  remove?: true;
}

export function addAgentKeyCommand(vault: Command): void {
  ownerCommand(vault, "agent-key")
    .description("give an agent its API key from the vault; that agent can read the value")
    .argument("<agent>")
    .argument("<variable>", "such as ANTHROPIC_API_KEY")
    .option("--resource <resource>", "its id or label")
    .option("--field <name>", "the field that holds the key", "token")
    .option("--profile <name>", "only this profile gets it", "default")
    .option("--machine <name>", "approve it for that machine, and not for this one")
    .option("--remove", "stop giving it")
    .action(async (agent: string, variable: string, options: Options, command: Command) => {
      const { profile, field, resource: name, remove, machine } = options;
      if (!name === !remove) throw new UsageError("Give either --resource or --remove.");
      const whose = { agent, profile };
      if (name) {
        const {
          launch,
          command: words,
          variables,
        } = await connect().call("agents.launch", { ...whose, machine });
        say(`The value will be visible to: ${words.map((word) => JSON.stringify(word)).join(" ")}`);
        if (machine) say(`on the machine ${machine}`);
        if (variables.length > 0) say(`which is also given: ${variables.join(", ")}`);
        await asOwner(options, async (host, proof) => {
          const { id } = await findResource(host, proof, name);
          await host.call("vault.allowAgentKey", {
            proof,
            resource: id,
            field,
            ...whose,
            variable,
            launch,
          });
        });
      } else {
        await asOwner(options, (host, proof) =>
          host.call("vault.revokeAgentKey", { proof, ...whose, variable }),
        );
      }
      const change = name ? { add: variable } : { remove: variable };
      const variables = await connect().call("agents.vaultKeys", { ...whose, ...change });
      print(
        command,
        { ...whose, variables },
        () => `${agent} gets from the vault: ${variables.join(", ") || "nothing"}.`,
      );
    });
}
