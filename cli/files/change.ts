import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { BosunError } from "#contracts/errors.ts";
import { connect } from "../host/connect.ts";
import { print } from "../output.ts";
import { table } from "../text/table.ts";
import { cwdOf, inProject } from "./project.ts";

export function addChangeCommands(files: Command): void {
  inProject(files.command("write"))
    .description("save the text on stdin, in the file's own encoding and line ends")
    .argument("<path>")
    .option("--replacing <version>", "from `show --json`; without it the file must be new")
    .action(async (path: string, { replacing }: { replacing?: string }, command: Command) => {
      const bytes = await buffer(process.stdin);
      if (!isUtf8(bytes)) {
        const hint = "Convert it, for example with iconv. The file keeps its own encoding.";
        throw new BosunError("invalid", "The text on stdin is not UTF-8.", hint);
      }
      const input = { cwd: await cwdOf(command), path, text: bytes.toString(), version: replacing };
      print(command, await connect().call("files.write", input), () => `Saved ${path}.`);
    });

  inProject(files.command("create"))
    .description("make an empty file or folder")
    .argument("<path>")
    .option("--folder")
    .action(async (path: string, { folder }: { folder?: true }, command: Command) => {
      const kind = folder ? "folder" : "file";
      await connect().call("files.create", { cwd: await cwdOf(command), path, kind });
      print(command, { path }, () => `Made ${path}.`);
    });

  inProject(files.command("rename"))
    .description("rename or move a file or folder; nothing is overwritten")
    .argument("<path>")
    .argument("<to>")
    .action(async (path: string, to: string, _options: object, command: Command) => {
      await connect().call("files.rename", { cwd: await cwdOf(command), path, to });
      print(command, { path: to }, () => `Renamed ${path} to ${to}.`);
    });

  inProject(files.command("delete"))
    .description("delete a file or folder, so that it can be restored")
    .argument("<path>")
    .action(async (path: string, _options: object, command: Command) => {
      const deleted = await connect().call("files.delete", { cwd: await cwdOf(command), path });
      print(command, deleted, ({ id }) => `Deleted ${path}. Undo: bosun files restore ${id}`);
    });

  inProject(files.command("deleted"))
    .description("list what can be restored")
    .action(async (_options: object, command: Command) => {
      const deleted = await connect().call("files.deleted", { cwd: await cwdOf(command) });
      const rows = deleted.map(({ id, at, path }) => [id, new Date(at).toLocaleString(), path]);
      print(command, deleted, () => table(rows) || "Nothing has been deleted here.");
    });

  inProject(files.command("restore"))
    .description("bring back what was deleted")
    .argument("<id>")
    .option("--to <path>", "default: where it was")
    .action(async (id: string, { to }: { to?: string }, command: Command) => {
      const restored = await connect().call("files.restore", { cwd: await cwdOf(command), id, to });
      print(command, restored, ({ path }) => `Restored ${path}.`);
    });
}
