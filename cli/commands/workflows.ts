import type { Command } from "commander";
import { addDefinitionCommands } from "../workflows/definitions.ts";
import { addRunCommands } from "../workflows/runs.ts";
import { addStartingCommands } from "../workflows/starting.ts";

export function addWorkflowCommands(program: Command): void {
  const workflows = program
    .command("workflows")
    .description("check, publish and run graphs of agent, command and approval steps");
  addStartingCommands(workflows);
  addRunCommands(workflows);
  addDefinitionCommands(workflows);
}
