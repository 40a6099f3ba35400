import type { Command } from "commander";
import { wholeNumber } from "../arguments.ts";
import { connect } from "../host/connect.ts";
import { print, say } from "../output.ts";
import { fileOrStdin } from "../text/file.ts";
import { describeAttempt, describeAttempts, describeComparison } from "./text.ts";

/** An id has only letters and digits. */
async function sideOf(given: string): Promise<string | { file: string }> {
  return /^[a-z\d]+$/i.test(given) ? given : { file: await fileOrStdin(given) };
}

export function addAttemptCommands(attempts: Command): void {
  attempts
    .command("list", { isDefault: true })
    .description("list attempts, the latest first")
    .option("--session <id>", "only that session's")
    .option("--limit <n>", "default: 20", wholeNumber(1, 1000))
    .action(async (options: { session?: string; limit?: number }, command: Command) =>
      print(command, await connect().call("attempts.list", options), describeAttempts),
    );

  attempts
    .command("show <attempt>")
    .description("print an attempt's steps and gaps, and verify it")
    .action(async (attempt: string, _options, command: Command) =>
      print(command, await connect().call("attempts.get", { attempt }), describeAttempt),
    );

  attempts
    .command("finish [attempt]")
    .description("end an attempt, by default your own; the next action begins another")
    .option("--name <name>", "what to call it")
    .action(async (attempt: string | undefined, { name }: { name?: string }, command: Command) =>
      print(command, await connect().call("attempts.finish", { attempt, name }), ({ id }) => id),
    );

  attempts
    .command("export <attempt>")
    .description("print an attempt as JSON")
    .action(async (attempt: string, _options, command: Command) => {
      const { text, bytes, sha256 } = await connect().call("attempts.export", { attempt });
      print(command, JSON.parse(text), () => text.trimEnd());
      if (!command.optsWithGlobals().json) say(`${bytes} bytes, SHA-256 ${sha256}`);
    });

  attempts
    .command("compare <baseline> <candidate>")
    .description("compare two attempts, each an id or an exported file; exits with 1 if that fails")
    .option("--foreign", "accept files that this host did not seal")
    .action(async (first: string, second: string, options: object, command: Command) => {
      const sides = { baseline: await sideOf(first), candidate: await sideOf(second) };
      const comparison = await connect().call("attempts.compare", { ...sides, ...options });
      print(command, comparison, describeComparison);
      if (!comparison.passed) process.exitCode = 1;
    });

  attempts
    .command("delete <attempt>")
    .description("delete an attempt that has ended")
    .action(async (attempt: string, _options, command: Command) =>
      print(command, await connect().call("attempts.delete", { attempt }), () => ""),
    );
}
