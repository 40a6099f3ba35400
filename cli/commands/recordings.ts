import type { Command } from "commander";
import { addAttemptCommands } from "../recordings/attempts.ts";
import { addTaughtCommands } from "../recordings/taught.ts";

export function addRecordingCommands(program: Command): void {
  addAttemptCommands(
    program.command("attempts").description("read, export and compare what the browser recorded"),
  );
  addTaughtCommands(
    program.command("taught").description("teach the browser a workflow, and replay it"),
  );
}
