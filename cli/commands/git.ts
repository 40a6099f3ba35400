import { type Command, Option } from "commander";
import { pathOf } from "#contracts/places.ts";
import { several, textOrStdin } from "../arguments.ts";
import { UsageError } from "../failure.ts";
import { addDiffCommand } from "../git/diff.ts";
import { addDiscardCommands } from "../git/discards.ts";
import { type Place, folderOf, withCwd } from "../git/place.ts";
import { addReviewCommands } from "../git/review.ts";
import { describeStatus } from "../git/text.ts";
import { connect } from "../host/connect.ts";
import { print } from "../output.ts";
import { withMachine } from "../places.ts";

interface CommitOptions extends Place {
  message: string;
  all?: true;
  include?: string[];
  exclude?: string[];
}

export function addGitCommands(program: Command): void {
  const git = program.command("git").description("review, commit and discard changes");

  withCwd(git.command("status"))
    .description("show the branch and the changed files")
    .addOption(new Option("--session <session>", "say which files are its own").conflicts("cwd"))
    .action(async (options: Place, command: Command) => {
      const host = connect();
      const { session } = options;
      const cwd = await folderOf(host, options);
      const { repository, nested, files } = await host.call("git.status", { cwd });
      const status = {
        repository: repository && withMachine(repository),
        nested: nested.map(pathOf),
        files,
      };
      if (!session || !status.repository) return print(command, status, describeStatus);
      const whose = await host.call("git.sessionFiles", { cwd, session });
      const lines = [
        ...whose.mine.map((path) => `This session's: ${path}`),
        ...whose.either.map((path) => `Could be either's: ${path}`),
        ...whose.others.map((path) => `Another session's: ${path}`),
      ];
      print(command, { ...status, ...whose }, () => [describeStatus(status), ...lines].join("\n"));
    });

  addDiffCommand(git);

  withCwd(git.command("commit"))
    .description("commit what is staged, everything, or only a session's own changes")
    .requiredOption("-m, --message <text>", "- reads it from stdin")
    .option("-a, --all", "untracked files too")
    .addOption(new Option("--session <session>").conflicts(["cwd", "all"]))
    .option("--include <path>", "take a file that could be either's; can be repeated", several)
    .option("--exclude <path>", "leave a file out; can be repeated", several)
    .action(async (options: CommitOptions, command: Command) => {
      const { session, all, include, exclude } = options;
      if (!session && (include ?? exclude))
        throw new UsageError(
          "--include and --exclude choose among a session's files.",
          "Add --session.",
        );
      const host = connect();
      const made = await host.call("git.commit", {
        cwd: await folderOf(host, options),
        message: await textOrStdin(options.message),
        take: session ? { session, include, exclude } : all && "all",
      });
      print(command, made, ({ output }) => output);
    });

  addDiscardCommands(git);
  addReviewCommands(git);
}
