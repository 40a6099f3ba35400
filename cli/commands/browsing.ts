import type { Command } from "commander";

export function addBrowsingCommands(_program: Command): void {}
