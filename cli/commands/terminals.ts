import type { Command } from "commander";
import type { Terminal } from "#contracts/terminals.ts";
import { wholeNumber } from "../arguments.ts";
import { UsageError } from "../failure.ts";
import { connect } from "../host/connect.ts";
import { print } from "../output.ts";
import { shownPlace, withMachine } from "../places.ts";
import { exitWords, openTerminal } from "../terminals/open.ts";
import { table } from "../text/table.ts";

export function addTerminalCommands(program: Command): void {
  const terminals = program
    .command("terminals")
    .description("list, open, attach to and close the shells that Bosun keeps for you");

  terminals
    .command("list", { isDefault: true })
    .description("list the terminals of a session, or all")
    .argument("[session]")
    .action(async (session: string | undefined, _options, command: Command) => {
      const listed = await connect().call("terminals.list", { session });
      print(command, listed.map(withMachine), () => describeTerminals(listed));
    });

  terminals
    .command("open")
    .description("start your shell in a session's folder, and attach to it; Ctrl+] detaches")
    .argument("<session>")
    .option("--detach", "only print its id")
    .action((session: string, _options, command: Command) =>
      openTerminal(command, (size) => connect().call("terminals.open", { session, ...size })),
    );

  terminals
    .command("attach")
    .description("use a terminal from here; Ctrl+] detaches")
    .argument("<terminal>")
    .action(async (terminal: string, _options, command: Command) => {
      if (!process.stdin.isTTY) {
        const hint = `\`bosun terminals show ${terminal}\` prints its text.`;
        throw new UsageError("Attaching needs a terminal on stdin.", hint);
      }
      await (await import("../terminals/attach.ts")).attach(terminal, command);
    });

  terminals
    .command("show")
    .description("print a terminal's last lines as plain text")
    .argument("<terminal>")
    .option("--lines <count>", "default: 200", wholeNumber(1))
    .action(async (terminal: string, { lines }: { lines?: number }, command: Command) => {
      print(
        command,
        await connect().call("terminals.text", { terminal, lines }),
        ({ text }) => text,
      );
    });

  terminals
    .command("close")
    .description("end a terminal and all that it started")
    .argument("<terminal>")
    .action(async (terminal: string, _options, command: Command) => {
      await connect().call("terminals.close", { terminal });
      print(command, { terminal }, () => `Closed ${terminal}.`);
    });
}

function describeTerminals(terminals: Terminal[]): string {
  if (terminals.length === 0) return "No terminals. Open one with `bosun terminals open SESSION`.";
  const rows = terminals.map(({ id, session = "(sign-in)", name, ended, cwd }) => {
    const state = ended?.how === "exited" ? exitWords(ended) : (ended?.how ?? "running");
    return [id, session, name, state, shownPlace(cwd)];
  });
  return table([["TERMINAL", "SESSION", "NAME", "STATE", "FOLDER"], ...rows]);
}
