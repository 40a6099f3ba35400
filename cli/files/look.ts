import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { fileLimits } from "#contracts/file-scope.ts";
import { several, wholeNumber } from "../arguments.ts";
import { connect } from "../host/connect.ts";
import { download } from "../host/download.ts";
import { type Destination, deliver } from "../inspection/deliver.ts";
import { print, say, wantsJson } from "../output.ts";
import { cwdOf, inProject } from "./project.ts";

interface SearchOptions {
  regex?: true;
  matchCase?: true;
  word?: true;
  glob?: string[];
  ignored?: true;
  limit?: number;
}

export function addLookCommands(files: Command): void {
  inProject(files.command("list", { isDefault: true }))
    .description("list a folder")
    .argument("[path]")
    .option("--ignored", "with what the ignore rules hide")
    .action(async (path: string | undefined, { ignored }: { ignored?: true }, command: Command) => {
      const entries = (await connect().call("files.list", { cwd: await cwdOf(command), path }))
        .filter((entry) => ignored || !entry.ignored)
        .map(({ id, ...facts }) => ({ name: id, ...facts }));
      print(command, entries, () =>
        entries.map(({ name, kind }) => (kind === "folder" ? `${name}/` : name)).join("\n"),
      );
    });

  inProject(files.command("find"))
    .description("find files by some letters of their paths")
    .argument("<letters>")
    .option("--limit <count>", "default: 20", wholeNumber(1, 1000))
    .action(async (text: string, { limit }: { limit?: number }, command: Command) => {
      const input = { cwd: await cwdOf(command), text, limit, folders: false };
      const found = await connect().call("files.find", input);
      print(command, found, ({ paths }) => paths.join("\n"));
      if (found.partial) say("The project is too large to have been listed whole.");
      else if (found.paths.length === 0) say("No file matches.");
    });

  inProject(files.command("search"))
    .description("find the lines that hold a text")
    .argument("<text>")
    .option("--regex", "the text is a regular expression")
    .option("--match-case")
    .option("--word", "whole words only")
    .option("-g, --glob <glob>", "only in these files; a leading ! excludes (repeatable)", several)
    .option("--ignored", "also in ignored files")
    .option("--limit <count>", "default: 1000", wholeNumber(1, fileLimits.hits))
    .action(async (text: string, options: SearchOptions, command: Command) => {
      const { regex, matchCase, word: wholeWord, glob: globs, ignored, limit } = options;
      const how = { regex, matchCase, wholeWord, globs, ignored, limit };
      const found = await connect().call("files.search", {
        cwd: await cwdOf(command),
        text,
        ...how,
      });
      print(command, found, ({ hits }) =>
        hits.map((hit) => `${hit.path}:${hit.line}:${hit.column}:${hit.text}`).join("\n"),
      );
      if (found.partial) say("There may be more. Narrow the search, or raise --limit.");
      else if (found.hits.length === 0) say("Nothing matches.");
    });

  inProject(files.command("show"))
    .description("write a file's bytes; with --json, its text and version")
    .argument("<path>")
    .option("-o, --output <file>", "default: stdout")
    .option("--force", "replace that file if it exists")
    .action(async (path: string, destination: Destination, command: Command) => {
      const input = { cwd: await cwdOf(command), path };
      if (wantsJson(command) && !destination.output)
        return print(command, await connect().call("files.read", input), String);
      const bytes = await download("files.bytes", input);
      if (destination.output || process.stdout.isTTY) await deliver(bytes, destination, command);
      else await pipeline(bytes, process.stdout, { end: false });
    });
}
