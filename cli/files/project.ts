import type { Command } from "commander";
import { machineFlag } from "../agents/machine-option.ts";
import { type Whereabouts, placeFrom } from "../places.ts";

export function inProject(command: Command): Command {
  return command
    .option("--cwd <folder>", "the project (default: the current folder)")
    .option(...machineFlag);
}

export function cwdOf(command: Command): Promise<string> {
  return placeFrom(command.opts<Whereabouts>());
}
