import { type Command, Option } from "commander";
import { BosunError } from "#contracts/errors.ts";
import type { Input } from "#contracts/index.ts";
import { obstacleWords } from "#contracts/obstacles.ts";
import { textOrStdin, wholeNumber } from "../arguments.ts";
import { UsageError } from "../failure.ts";
import { connect } from "../host/connect.ts";
import { print } from "../output.ts";
import { withMachine } from "../places.ts";
import { addCreateCommand } from "../pull-requests/create.ts";
import { type Place, folderOf } from "../git/place.ts";
import { withPlace } from "../pull-requests/place.ts";
import { describePullRequest } from "../pull-requests/text.ts";
import { type RemovalOptions, withRemovalOptions } from "../worktrees/removal-options.ts";
import { describeRemoval } from "../worktrees/text.ts";

interface SendOptions {
  check?: string;
  comment?: string;
  conflicts?: true;
}

interface ReminderOptions extends Omit<Input<"commits.reminder">, "enabled"> {
  on?: true;
  off?: true;
  instruction?: string;
}

export function addPullRequestCommands(program: Command): void {
  const pr = program
    .command("pr")
    .description("open and follow the branch's pull request on GitHub");

  withPlace(pr.command("show", { isDefault: true }))
    .description("show it, with its checks and comments")
    .action(async (place: Place, command: Command) => {
      const host = connect();
      const { obstacle, pullRequest = null } = await host.call("pullRequests.get", {
        cwd: await folderOf(host, place),
      });
      if (obstacle) throw new BosunError("failed", ...obstacleWords[obstacle]);
      print(command, pullRequest, (pull) =>
        pull
          ? describePullRequest(pull)
          : "This branch has no pull request. `bosun pr create` opens one.",
      );
    });

  addCreateCommand(pr);

  pr.command("send")
    .description("send a failed check with its log, a comment or the conflicts to the agent")
    .argument("<session>")
    .addOption(new Option("--check <name>").conflicts(["comment", "conflicts"]))
    .addOption(new Option("--comment <id>").conflicts("conflicts"))
    .option("--conflicts")
    .action(
      async (session: string, { check, comment, conflicts }: SendOptions, command: Command) => {
        const about = check ? { check } : comment ? { comment } : conflicts && "conflicts";
        if (!about)
          throw new UsageError(
            "Nothing to send was named.",
            "Add --check, --comment or --conflicts.",
          );
        const host = connect();
        const { prompt } = await host.call("pullRequests.prompt", {
          cwd: await folderOf(host, { session }),
          about,
        });
        const stored = await host.call("sessions.prompt", { session, prompt });
        print(
          command,
          stored,
          ({ turn }) => `Sent as turn ${turn}. Follow it with \`bosun wait ${session}\`.`,
        );
      },
    );

  withRemovalOptions(withPlace(pr.command("clean-up")))
    .description(
      "after the merge, remove the worktree, or go back to the base and delete the branch",
    )
    .action(
      async ({ cwd, machine, session, ...flags }: Place & RemovalOptions, command: Command) => {
        const host = connect();
        const { base, worktree: path } = await host.call("pullRequests.cleanUp", {
          cwd: await folderOf(host, { cwd, machine, session }),
        });
        if (path)
          print(
            command,
            withMachine(await host.call("worktrees.remove", { path, ...flags })),
            describeRemoval,
          );
        else print(command, { base }, () => `Back on ${base}. The merged branch is deleted.`);
      },
    );

  program
    .command("commit-message")
    .description("have a session's agent draft one, such as to pipe into `bosun git commit -m -`")
    .argument("<session>")
    .option("-a, --all", "for all changes, not only the staged ones")
    .action(async (session: string, { all }: { all?: true }, command: Command) => {
      const draft = await connect().call("commits.draft", { session, take: all && "all" });
      print(command, draft, ({ message }) => message);
    });

  program
    .command("commit-reminder")
    .description("show or change when agents are told to commit")
    .addOption(new Option("--on").conflicts("off"))
    .option("--off")
    .addOption(
      new Option("--mode <mode>", "a turn of its own, or ahead of your next prompt").choices([
        "separate",
        "smart",
      ]),
    )
    .option("--lines <count>", "when more lines than this are uncommitted", wholeNumber(0))
    .option("--instruction <text>", "what the agent is told; - reads it from stdin")
    .action(async ({ on, off, instruction, ...changes }: ReminderOptions, command: Command) => {
      const host = connect();
      const id = "commit_changes";
      if (instruction !== undefined)
        await host.call("instructions.save", {
          id,
          name: id,
          text: await textOrStdin(instruction),
        });
      const now = await host.call("commits.reminder", {
        ...changes,
        enabled: on ?? (off && false),
      });
      print(
        command,
        now,
        ({ enabled, mode, lines, instruction: text }) =>
          `${enabled ? "On" : "Off"}, in ${mode} mode, above ${lines} lines.\n\n${text}`,
      );
    });
}
