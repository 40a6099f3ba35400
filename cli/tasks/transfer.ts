import type { Command } from "commander";
import { connect } from "../host/connect.ts";
import { print, say } from "../output.ts";
import { placeFrom } from "../places.ts";
import { fileOrStdin } from "../text/file.ts";

interface ImportOptions {
  cwd?: string;
  machine?: string;
  project?: string;
}

export function addTransferCommands(tasks: Command): void {
  tasks
    .command("export")
    .description("print tasks as JSON, with no ids, secrets or machine paths")
    .argument("[tasks...]", "default: all")
    .action(async (named: string[], _options, command: Command) => {
      const order = { tasks: named.length > 0 ? named : undefined };
      const { text, notes } = await connect().call("tasks.export", order);
      for (const note of notes) say(note);
      print(command, JSON.parse(text), () => text.trimEnd());
    });

  tasks
    .command("import")
    .description("add the tasks of an exported file to a project, paused")
    .argument("<file>", "or - for stdin")
    .option("--cwd <folder>", "the project; default: here")
    .option("--machine <name>", "where that folder is")
    .option("--project <name>", "only the tasks that were exported from this project")
    .action(async (file: string, { cwd, machine, project }: ImportOptions, command: Command) => {
      const text = await fileOrStdin(file);
      const order = { text, cwd: await placeFrom({ machine, cwd }), project };
      const made = await connect().call("tasks.import", order);
      print(command, made, () => made.tasks.join("\n"));
      say("They are paused. Look at each with `bosun tasks show`, then `bosun tasks resume` it.");
    });
}
