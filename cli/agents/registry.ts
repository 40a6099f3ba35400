import type { Command } from "commander";
import type { RegistryAgent } from "#contracts/agents.ts";
import { connect } from "../host/connect.ts";
import { print, say } from "../output.ts";
import { table } from "../text/table.ts";
import { type OnMachine, machineFlag } from "./machine-option.ts";
import { describeAgent } from "./text.ts";
import { followWork } from "./work.ts";

export function addRegistryCommands(agents: Command): void {
  const registry = agents.command("registry").description("add agents from the ACP registry");

  registry
    .command("list", { isDefault: true })
    .description("fetch the registry, and show its agents")
    .option(...machineFlag)
    .action(async ({ machine }: OnMachine, command: Command) => {
      const listing = await connect().call("agents.registry", { machine });
      if (listing.skipped > 0) say(`Entries that Bosun cannot read: ${listing.skipped}.`);
      print(command, listing.agents, describeRegistry);
    });

  registry
    .command("add")
    .alias("update")
    .description("add one of its agents, or update one")
    .argument("<id>")
    .option(...machineFlag)
    .action(async (agent: string, { machine }: OnMachine, command: Command) => {
      const begun = await connect().call("agents.addFromRegistry", { agent, machine });
      print(command, await followWork(begun), describeAgent);
    });

  registry
    .command("address")
    .description("show or change where the registry is fetched from")
    .argument("[url]")
    .option("--reset", "use the public registry again")
    .action(async (url: string | undefined, { reset }: { reset?: true }, command: Command) => {
      const settings = await connect().call("agents.settings", { registryUrl: reset ? null : url });
      print(command, settings, ({ registryUrl }) => registryUrl);
    });
}

function describeRegistry(agents: RegistryAgent[]): string {
  if (agents.length === 0) return "The registry lists no agents.";
  const rows = agents.map((agent) => [agent.id, agent.name, agent.version, noteOn(agent)]);
  return table([["ID", "NAME", "VERSION", ""], ...rows]);
}

function noteOn({ id, state, agent, archive, command }: RegistryAgent): string {
  const notes: Record<RegistryAgent["state"], string> = {
    new: archive ?? command.join(" "),
    added: "added",
    update: `bosun agents registry update ${id}`,
    "built-in": `bosun agents install ${agent}`,
    taken: "a command of yours has this id",
    unsupported: "no build for this computer",
  };
  return notes[state];
}
