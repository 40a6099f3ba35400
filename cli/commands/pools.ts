import { type Command, InvalidArgumentError } from "commander";
import type { Pool } from "#contracts/pools.ts";
import { wholeNumber } from "../arguments.ts";
import { connect } from "../host/connect.ts";
import { print } from "../output.ts";
import { table } from "../text/table.ts";

type Member = { machine?: string; limit: number };

/** Stands for the host, as no machine can have it as its name. */
const here = ".";

export function addPoolCommands(program: Command): void {
  const pools = program
    .command("pools")
    .description("list the pools of machines, with how busy each is")
    .action(async (_options, command: Command) => {
      const all = await connect().call("pools.list", {});
      print(command, all.map(keyed), () =>
        all.length > 0
          ? describe(all)
          : "No pools yet. Try `bosun pools set NAME MACHINE=2 OTHER=4`.",
      );
    });

  pools
    .command("set")
    .description("create a pool or replace its members; `bosun run --machine POOL` uses it")
    .argument("<pool>")
    .argument(
      "<machine=limit...>",
      `a machine, or ${here} for this computer, and how many agents it may run`,
      members,
    )
    .action(async (pool: string, given: Member[], _options, command: Command) => {
      const saved = await connect().call("pools.save", { pool, members: given });
      print(command, keyed(saved), () => describe([saved]));
    });

  pools
    .command("remove")
    .description("remove a pool; its sessions stay on their machines")
    .argument("<pool>")
    .action(async (pool: string, _options, command: Command) => {
      await connect().call("pools.remove", { pool });
      print(command, { pool }, () => `Removed ${pool}.`);
    });
}

function members(text: string, earlier: Member[] = []): Member[] {
  const [, name, limit] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (limit === undefined) throw new InvalidArgumentError("Write it as MACHINE=LIMIT.");
  return [...earlier, { machine: name === here ? undefined : name, limit: wholeNumber(1)(limit) }];
}

function keyed({ id, ...rest }: Pool): { pool: string } & Omit<Pool, "id"> {
  return { pool: id, ...rest };
}

function describe(pools: Pool[]): string {
  const rows = pools.flatMap(({ id, members: machines, waiting }) =>
    machines.map(({ machine = "this computer", agents, limit }, index) => [
      index === 0 ? id : "",
      machine,
      `${agents} of ${limit}`,
      index === 0 ? String(waiting.length) : "",
    ]),
  );
  return table([["POOL", "MACHINE", "AGENTS", "WAITING"], ...rows]);
}
