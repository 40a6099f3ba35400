import type { Command } from "commander";
import { BosunError } from "#contracts/errors.ts";
import type { Discard } from "#contracts/git.ts";
import { UsageError } from "../failure.ts";
import { connect } from "../host/connect.ts";
import { print } from "../output.ts";
import { withMachine } from "../places.ts";
import { ageOf } from "../text/age.ts";
import { table } from "../text/table.ts";
import { type Place, folderOf, fromRoot, withCwd } from "./place.ts";

function filesOf({ paths }: Discard): string {
  return paths.length > 3 ? `${paths.length} files` : paths.join(", ");
}

export function addDiscardCommands(git: Command): void {
  withCwd(git.command("discard"))
    .description("discard unstaged changes and untracked files, keeping a copy")
    .argument("[paths...]")
    .option("--all", "in the whole repository")
    .action(async (named: string[], options: Place & { all?: true }, command: Command) => {
      if (named.length > 0 === Boolean(options.all))
        throw new UsageError("Name files, or give --all.");
      const host = connect();
      const cwd = await folderOf(host, options);
      const paths = options.all ? undefined : await fromRoot(host, cwd, named);
      const done = await host.call("git.discard", { cwd, paths });
      print(
        command,
        withMachine(done),
        () => `Discarded ${filesOf(done)}. \`bosun git undo\` brings that back.`,
      );
    });

  withCwd(git.command("discards"))
    .description("list what can be brought back, newest first")
    .action(async (options: Place, command: Command) => {
      const host = connect();
      const all = await host.call("git.discards", { cwd: await folderOf(host, options) });
      const rows = all.map((each) => [each.id, ageOf(each.at), each.reason, filesOf(each)]);
      print(command, all.map(withMachine), () => table(rows) || "Nothing has been discarded here.");
    });

  withCwd(git.command("undo"))
    .description("bring back what was discarded")
    .argument("[discard]", "default: the latest")
    .option("--force", "even over later changes, which are then kept as a discard")
    .action(async (id: string | undefined, options: Place & { force?: true }, command: Command) => {
      const host = connect();
      const cwd = await folderOf(host, options);
      const discard = id ?? (await host.call("git.discards", { cwd }))[0]?.id;
      if (!discard) throw new BosunError("not_found", "Nothing has been discarded here.");
      const undone = await host.call("git.undoDiscard", { discard, force: options.force });
      print(command, withMachine(undone), () => `Brought back ${filesOf(undone)}.`);
    });
}
