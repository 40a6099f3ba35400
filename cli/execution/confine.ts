import type { Command } from "commander";
import type { ConfinementSettings } from "#contracts/confinement.ts";
import { connect } from "../host/connect.ts";
import { print } from "../output.ts";
import { pathOnHost } from "../places.ts";
import { table } from "../text/table.ts";

export function addConfineCommands(program: Command): void {
  const confine = program.command("confine").description("run sessions' agents in a sandbox");

  confine
    .command("check")
    .description("say whether this machine can confine an agent")
    .action(async (_options, command: Command) => {
      const support = await connect().call("confinement.check", {});
      print(command, support, ({ supported, sandbox, reason, hint = "" }) =>
        supported ? `Agents can be confined, with ${sandbox}.` : `${reason}\n${hint}`.trim(),
      );
      if (!support.supported) process.exitCode = 1;
    });

  for (const confined of [true, false]) {
    confine
      .command(confined ? "on" : "off")
      .description(`${confined ? "confine" : "free"} a session, between turns`)
      .argument("<session>")
      .action(async (session: string, _options, command: Command) => {
        const changed = await connect().call("confinement.set", { session, confined });
        print(command, changed, () => `${session} is ${confined ? "" : "not "}confined.`);
      });
  }

  const changes = {
    add: "let a confined agent write to a folder, or read a sign-in",
    remove: "take that back",
  };
  for (const [change, description] of Object.entries(changes)) {
    confine
      .command(change)
      .description(description)
      .argument("<agent>")
      .argument("<folder>")
      .action(async (agent: string, folder: string, _options, command: Command) => {
        const input = { [change]: { agent, folder: pathOnHost(folder) } };
        print(command, await connect().call("confinement.settings", input), describe);
      });
  }

  confine
    .command("settings")
    .description("show or change what confined agents may do, from their next start")
    .option("--sockets", "let them open Unix sockets, some of which lead out of the sandbox")
    .option("--no-sockets", "do not")
    .action(async ({ sockets }: { sockets?: boolean }, command: Command) => {
      print(command, await connect().call("confinement.settings", { sockets }), describe);
    });
}

function describe({ folders, sockets }: ConfinementSettings): string {
  return table([
    ["Unix sockets", sockets ? "allowed" : "refused"],
    ...Object.entries(folders).flatMap(([agent, paths]) =>
      paths.map((path) => [`${agent} is given`, path]),
    ),
  ]);
}
