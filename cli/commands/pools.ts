import type { Command } from "commander";

export function addPoolCommands(_program: Command): void {}
