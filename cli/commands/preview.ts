import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { handOver, screenshotBytes } from "#client/preview.ts";
import { BosunError } from "#contracts/errors.ts";
import type { DevServer, PreviewStatus, Recipe } from "#contracts/previews.ts";
import { wholeNumber } from "../arguments.ts";
import { connect } from "../host/connect.ts";
import { print, say } from "../output.ts";
import { type Whereabouts, placeFrom, shownPlace, withMachine } from "../places.ts";
import { table } from "../text/table.ts";

interface StartOptions {
  recipe?: string;
  folder?: string;
  port?: number;
}

interface DoctorOptions {
  path?: string;
  send?: true;
  screenshot?: string;
}

export function addPreviewCommands(program: Command): void {
  const preview = program
    .command("preview")
    .description("run a session's dev server or static site, show it and diagnose it");

  preview
    .command("list", { isDefault: true })
    .description("list the dev servers")
    .action(async (_options, command: Command) => {
      const servers = await connect().call("devServers.list", {});
      print(command, servers.map(withMachine), () => describeServers(servers));
    });

  preview
    .command("detect")
    .description("list the ways to serve a project, likeliest first")
    .option("--cwd <folder>", "default: the current one")
    .option("--machine <name>", "default: the host")
    .action(async (where: Whereabouts, command: Command) => {
      const recipes = await connect().call("preview.detect", { cwd: await placeFrom(where) });
      print(command, recipes, () =>
        recipes.length === 0
          ? "No dev server or index.html was found. `bosun preview start` also takes a command."
          : table([["RECIPE", "RUNS"], ...recipes.map((each) => [each.id, commandOf(each)])]),
      );
    });

  preview
    .command("start <session> [command...]")
    .description("start it, by a recipe or by a command after --")
    .option("--recipe <id>", "default: the last one used, or the likeliest")
    .option("--folder <path>", "where the command runs; alone, a folder to serve as it is")
    .option("--port <port>", "the one to show, if it listens on several", wholeNumber(1))
    .action(async (session: string, words: string[], options: StartOptions, command: Command) => {
      const input = { session, ...options, command: words.length > 0 ? words : undefined };
      printStart(command, await connect().call("preview.start", input));
    });

  preview
    .command("restart <session>")
    .description("stop it and start it again")
    .action(async (session: string, _options, command: Command) =>
      printStart(command, await connect().call("preview.start", { session, restart: true })),
    );

  preview
    .command("stop <session>")
    .description("end it and all that it started")
    .action(async (session: string, _options, command: Command) => {
      await connect().call("preview.stop", { session });
      print(command, { session }, () => "Stopped.");
    });

  preview
    .command("logs <session>")
    .description("print the end of its output")
    .option("--lines <count>", "how many", wholeNumber(1), 200)
    .action(async (session: string, { lines }: { lines: number }, command: Command) => {
      const { server, logs } = await connect().call("preview.status", { session, lines });
      if (!server) throw noPreview(session);
      print(command, { server: withMachine(server), logs }, () => logs);
    });

  preview
    .command("url <session>")
    .description("open its address for some minutes, and print that")
    .option("--minutes <count>", "up to 60; 0 closes it (default: 10)", wholeNumber(0))
    .action(async (session: string, { minutes }: { minutes?: number }, command: Command) => {
      const host = connect();
      const { server } = await host.call("preview.status", { session, lines: 0 });
      if (!server && minutes !== 0) throw noPreview(session);
      const { origin, expiresAt } = await host.call("preview.lease", { session, minutes });
      const url = origin + (server?.path ?? "/");
      print(command, { url, expiresAt }, () => (minutes === 0 ? "Closed." : url));
    });

  preview
    .command("doctor <session>")
    .description("gather HTTP status, errors, logs and a screenshot; exit 1 on a problem")
    .option("--path <path>", "default: its first page")
    .option("--screenshot <file>", "save the screenshot as a new JPEG file")
    .option("--send", "hand it all to the session's agent")
    .action(doctor);
}

async function doctor(session: string, options: DoctorOptions, command: Command): Promise<void> {
  const host = connect();
  const diagnosis = await host.call("preview.diagnose", { session, path: options.path });
  const { problems, report, screenshot } = diagnosis;
  const file = screenshot && options.screenshot;
  if (file) {
    await writeFile(file, screenshotBytes(screenshot), { flag: "wx" }).catch(({ code }) => {
      throw new BosunError("failed", `${file} could not be written (${code}).`, "Name a new file.");
    });
  } else if (options.screenshot) say("No screenshot could be taken.");
  if (options.send) await handOver(host, session, diagnosis);
  print(command, { problems, report, screenshot: file }, () => report.trimEnd());
  if (options.send) say("Sent to the agent.");
  if (problems.length > 0) process.exitCode = 1;
}

function printStart(command: Command, { server, logs }: PreviewStatus): void {
  if (!server || server.state === "ended") {
    const message = `The dev server ended (${server?.ending ?? "stopped"}).\n${logs}`;
    throw new BosunError("failed", message.trim());
  }
  print(command, { server: withMachine(server), logs }, () =>
    server.port
      ? `${commandOf(server.recipe)} listens on port ${server.port}. \`bosun preview url ${server.id}\` gives its address.`
      : `${notListening(server)} \`bosun preview logs ${server.id}\` shows its output.`,
  );
}

export function notListening({ chosenPort }: Pick<DevServer, "chosenPort">): string {
  if (chosenPort === undefined) return "It listens on no port yet.";
  return `It does not listen on port ${chosenPort} yet. --port only chooses among the ports that it opens itself.`;
}

function noPreview(session: string): BosunError {
  const hint = `Start it with \`bosun preview start ${session}\`.`;
  return new BosunError("not_found", "This session has no preview.", hint);
}

function commandOf({ command }: Recipe): string {
  return command.join(" ") || "Bosun's static server";
}

function describeServers(servers: DevServer[]): string {
  if (servers.length === 0) return "No previews. Start one with `bosun preview start SESSION`.";
  const rows = servers.map(({ id, state, ending, port = "", recipe, cwd }) => [
    id,
    ending ?? state,
    String(port),
    commandOf(recipe),
    shownPlace(cwd),
  ]);
  return table([["SESSION", "STATE", "PORT", "RUNS", "FOLDER"], ...rows]);
}
