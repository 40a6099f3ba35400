import type { Command } from "commander";
import { connect } from "../host/connect.ts";
import { print, toJson } from "../output.ts";
import { ageOf } from "../text/age.ts";
import { oneLine } from "../text/controls.ts";
import { table } from "../text/table.ts";
import { readSource } from "./source.ts";

export function addDefinitionCommands(workflows: Command): void {
  workflows
    .command("validate")
    .description("check a workflow file, naming the line of each problem")
    .argument("<file>")
    .action(async (file: string, _options, command: Command) => {
      const { source } = readSource(file);
      const { problems } = await connect().call("workflows.validate", { source });
      const valid = problems.length === 0;
      const lines = problems.map(
        ({ line, column, message }) => `${file}:${line}:${column}: ${message}`,
      );
      print(command, { valid, problems }, () => (valid ? `${file} is valid.` : lines.join("\n")));
      if (!valid) process.exitCode = 1;
    });

  workflows
    .command("publish")
    .description("make an immutable version of a workflow file")
    .argument("<file>")
    .action(async (file: string, _options, command: Command) => {
      const { source } = readSource(file);
      print(command, await connect().call("workflows.publish", { source }), ({ id }) => id);
    });

  workflows
    .command("versions")
    .description("list the published versions")
    .argument("[name]")
    .action(async (name: string | undefined, _options, command: Command) => {
      print(command, await connect().call("workflows.versions", { name }), (versions) => {
        if (versions.length === 0) return "None is published. Use `bosun workflows publish FILE`.";
        const rows = versions.map(({ id, steps, inputs = {}, createdAt }) => [
          oneLine(id),
          String(steps),
          Object.keys(inputs).join(", ") || "-",
          ageOf(createdAt),
        ]);
        return table([["VERSION", "STEPS", "INPUTS", "AGE"], ...rows]);
      });
    });

  workflows
    .command("source")
    .description("print a published version's text")
    .argument("<version>", "NAME@NUMBER, or a name for its latest")
    .action(async (version: string, _options, command: Command) => {
      const found = await connect().call("workflows.version", { version });
      print(command, found, ({ source }) => source.replace(/\n$/, ""));
    });

  workflows
    .command("schema")
    .description("print the JSON Schema of a workflow file")
    .action(async (_options, command: Command) => {
      print(command, await connect().call("workflows.schema", {}), (schema) => toJson(schema, 2));
    });
}
