import type { Command } from "commander";
import type { Forward, Link } from "#contracts/links.ts";
import { wholeNumber } from "../arguments.ts";
import { connect } from "../host/connect.ts";
import { print } from "../output.ts";
import { ageOf } from "../text/age.ts";
import { table } from "../text/table.ts";

export function addLinkCommands(program: Command): void {
  const links = program.command("links").description("show and mend the links to other machines");

  links
    .command("list", { isDefault: true })
    .description("show the link to each machine that is in use")
    .action(async (_options, command: Command) => {
      print(command, await connect().call("links.list", {}), describeLinks);
    });

  links
    .command("connect")
    .description("bring a link up now, even one that was refused")
    .argument("<machine>")
    .action(async (machine: string, _options, command: Command) => {
      const link = await connect().call("links.connect", { machine });
      print(command, link, () => `The link to ${machine} is up.`);
    });

  links
    .command("clear")
    .description("remove Bosun's own files from a machine, with its checkpoints there")
    .argument("<machine>")
    .option("--force", "end its agents and terminals, and drop workflows' copies; not worktrees")
    .action(async (machine: string, { force }: { force?: true }, command: Command) => {
      const cleared = await connect().call("links.clear", { machine, force });
      print(command, cleared, ({ folder }) => `Removed ${folder} from ${machine}.`);
    });

  addPortCommands(program);
}

function addPortCommands(program: Command): void {
  const ports = program.command("ports").description("reach another machine's ports from this one");
  const portNumber = wholeNumber(1, 65_535);
  const onPort = (name: string): Command =>
    ports.command(name).argument("<machine>").argument("<port>", "on its loopback", portNumber);

  ports
    .command("list", { isDefault: true })
    .description("list the forwarded ports")
    .action(async (_options, command: Command) => {
      print(command, await connect().call("ports.list", {}), describeForwards);
    });

  onPort("forward")
    .description("make a port answer on this machine's loopback, until it is closed")
    .option("--local <port>", "default: the same number if that is free", portNumber)
    .action(
      async (machine: string, port: number, options: { local?: number }, command: Command) => {
        const forward = await connect().call("ports.forward", { machine, port, ...options });
        print(command, forward, ({ local }) => `http://127.0.0.1:${local}`);
      },
    );

  onPort("close")
    .description("stop forwarding a port")
    .action(async (machine: string, port: number, _options, command: Command) => {
      await connect().call("ports.close", { machine, port });
      print(command, { machine, port }, () => `Port ${port} of ${machine} is no longer forwarded.`);
    });
}

function describeLinks(links: Link[]): string {
  if (links.length === 0) return "No link is in use. `bosun links connect MACHINE` opens one.";
  const rows = links.map(({ id, state, since, reason = "", hint = "", folder = "" }) => [
    id,
    state,
    ageOf(since),
    state === "up" ? folder : `${reason} ${hint}`,
  ]);
  return table([["MACHINE", "LINK", "SINCE", "FOLDER OR REASON"], ...rows]);
}

function describeForwards(forwards: Forward[]): string {
  if (forwards.length === 0)
    return "No port is forwarded. `bosun ports forward MACHINE PORT` adds one.";
  const rows = forwards.map(({ machine, port, local, problem }) => [
    machine,
    String(port),
    problem ?? `127.0.0.1:${local}`,
  ]);
  return table([["MACHINE", "PORT", "HERE"], ...rows]);
}
