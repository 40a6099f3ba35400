import type { Command } from "commander";
import { BosunError } from "#contracts/errors.ts";
import type { Input, Output } from "#contracts/index.ts";
import type { Worktree } from "#contracts/worktrees.ts";
import { machineFlag } from "../agents/machine-option.ts";
import { connect } from "../host/connect.ts";
import { print, say } from "../output.ts";
import { type Whereabouts, placeFrom, shownPlace, withMachine } from "../places.ts";
import { type RemovalOptions, withRemovalOptions } from "../worktrees/removal-options.ts";
import { type WorktreeOptions, sourceOf, withSourceOptions } from "../worktrees/run-options.ts";
import { addSettingsCommand } from "../worktrees/settings.ts";
import {
  conflictsOf,
  describeConflict,
  describeRemoval,
  describeWorktrees,
} from "../worktrees/text.ts";

type MergeOptions = Omit<Input<"worktrees.merge">, "path">;

export function addWorktreeCommands(program: Command): void {
  const worktrees = program.command("worktrees").description("list, merge and remove worktrees");
  const onPath = (name: string, description: string): Command =>
    worktrees
      .command(name)
      .description(description)
      .argument("<path>", "the worktree")
      .option(...machineFlag)
      // The action gets the path as a place, and the other options alone.
      .hook("preAction", async (command) => {
        const { machine } = command.opts<Whereabouts>();
        command.processedArgs[0] = await placeFrom({ machine, cwd: command.args[0] });
        command.setOptionValue("machine", undefined);
      });

  worktrees
    .command("list", { isDefault: true })
    .description("list worktrees, with their changes and conflicts")
    .option("--cwd <folder>", "only those of this repository")
    .option(...machineFlag)
    .action(async (options: Whereabouts, command: Command) => {
      const rows = await listed(options);
      print(command, rows.map(withMachine), () => describeWorktrees(rows));
    });

  worktrees
    .command("conflicts")
    .description("list the worktrees whose work would conflict, and the files")
    .option("--cwd <folder>", "only those of this repository")
    .option(...machineFlag)
    .action(async (options: Whereabouts, command: Command) => {
      const rows = await listed(options);
      for (const { path, standing } of rows)
        if (standing?.problem)
          say(`${shownPlace(path)} could not be compared: ${standing.problem}`);
      print(
        command,
        conflictsOf(rows),
        (all) => all.map(describeConflict).join("\n\n") || "No conflicts.",
      );
    });

  withSourceOptions(worktrees.command("create"))
    .description("make a worktree with no session, and print its folder")
    .argument("[title]", "names its branch and folder")
    .option("--cwd <folder>", "the project; default: this one")
    .option(...machineFlag)
    .action(
      async (
        title: string | undefined,
        options: WorktreeOptions & Whereabouts,
        command: Command,
      ) => {
        const order = { cwd: await placeFrom(options), title, source: sourceOf(options) };
        const made = await connect().call("worktrees.create", order);
        say(made.account);
        print(command, await whenSetUp(made.cwd, false), ({ cwd }) => cwd);
      },
    );

  onPath("setup", "run the command after create again").action(
    async (path: string, _options, command: Command) =>
      print(
        command,
        await whenSetUp(path, true),
        (row) => row.command?.output.trimEnd() ?? "There is no command to run.",
      ),
  );

  onPath("stop", "stop the command after create or before destroy").action(
    async (path: string, _options, command: Command) => {
      await connect().call("worktrees.stopCommand", { path });
      print(command, withMachine({ path }), () => `No command runs in ${shownPlace(path)} now.`);
    },
  );

  onPath("merge", "merge a worktree's work into the branch that it started from")
    .option("--squash", "as one commit")
    .option("--commit", "first commit what is uncommitted")
    .option("-m, --message <text>", "for those commits")
    .action(async (path: string, flags: MergeOptions, command: Command) => {
      const result = await connect().call("worktrees.merge", { path, ...flags });
      const { outcome, into, conflicts } = result;
      if (outcome === "conflicts") process.exitCode = 1;
      const words = {
        merged: `Merged into ${into}.`,
        nothing: `${into} has all of its work already.`,
        conflicts: `Nothing was merged, as these conflict with ${into}:\n  ${conflicts.join("\n  ")}\nMerge ${into} into the worktree, resolve them there, and try again.`,
      };
      print(command, result, () => words[outcome]);
    });

  withRemovalOptions(onPath("remove", "remove a worktree, unless work would be lost")).action(
    async (path: string, flags: RemovalOptions, command: Command) => {
      print(
        command,
        withMachine(await connect().call("worktrees.remove", { path, ...flags })),
        describeRemoval,
      );
    },
  );

  onPath("restore", "bring back a removed worktree, with its saved work").action(
    async (path: string, _options, command: Command) => {
      const { cwd } = await connect().call("worktrees.restore", { path });
      print(command, await whenSetUp(cwd, false), (row) => `Restored ${row.path}.`);
    },
  );

  worktrees
    .command("leave")
    .description("fork a session into the project that its worktree was made from")
    .argument("<session>")
    .action(async (session: string, _options, command: Command) => {
      print(command, await connect().call("worktrees.leave", { session }), (fork) => fork.session);
    });

  addSettingsCommand(worktrees);
}

async function listed({ machine, cwd }: Whereabouts): Promise<Output<"worktrees.list">> {
  return connect().call("worktrees.list", {
    machine,
    cwd: cwd && (await placeFrom({ machine, cwd })),
  });
}

async function whenSetUp(cwd: string, again: boolean): Promise<Worktree> {
  const { worktree } = await connect().call("worktrees.prepare", { cwd, again });
  if (worktree?.state !== "present")
    throw new BosunError("not_found", `${shownPlace(cwd)} is not in one of Bosun's worktrees.`);
  const { line, state, summary, output } = worktree.command ?? {};
  if (state === "running") {
    say(`\`${line}\` is still running: ${output?.trimEnd().split("\n").at(-1)}`);
    return whenSetUp(cwd, false);
  }
  if (state !== "failed") return withMachine(worktree);
  throw new BosunError("failed", `\`${line}\` ${summary} in ${shownPlace(cwd)}.\n${output}`.trim());
}
