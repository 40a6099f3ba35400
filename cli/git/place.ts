import { realpathSync } from "node:fs";
import { posix, relative, resolve, sep, win32 } from "node:path";
import { type Command, Option } from "commander";
import type { Calls } from "#client/calls.ts";
import { BosunError } from "#contracts/errors.ts";
import { machineOf, pathOf } from "#contracts/places.ts";
import { machineFlag } from "../agents/machine-option.ts";
import { type Whereabouts, placeFrom, shownPlace } from "../places.ts";

export interface Place extends Whereabouts {
  session?: string;
}

export function withCwd(command: Command): Command {
  return command
    .option("--cwd <dir>", "a folder of the repository; default: this one")
    .addOption(new Option(...machineFlag).conflicts("session"));
}

/** A session's folder, else the one given, else the current one. */
export async function folderOf(host: Calls, { session, ...typed }: Place): Promise<string> {
  return session ? (await host.call("sessions.get", { session })).cwd : placeFrom(typed);
}

/** Paths as they were typed in a folder, as paths from the repository's root. */
export async function fromRoot(host: Calls, cwd: string, paths: string[]): Promise<string[]> {
  const { repository } = await host.call("git.status", { cwd });
  if (!repository)
    throw new BosunError("not_found", `${shownPlace(cwd)} is not in a Git repository.`);
  if (machineOf(cwd)) return fromFarRoot(pathOf(repository.root), pathOf(cwd), paths);
  const folder = realpathSync.native(cwd);
  return paths.map((path) => relative(repository.root, resolve(folder, path)).replaceAll(sep, "/"));
}

/** A link over there cannot be followed from here, so a folder that is reached by one is refused. */
function fromFarRoot(root: string, folder: string, paths: string[]): string[] {
  const style = root.startsWith("/") ? posix : win32;
  if (style.relative(root, folder).split(style.sep)[0] === "..") {
    const hint = `Give --cwd as ${root}, or a folder in that.`;
    throw new BosunError("invalid", `${folder} leads into the repository through a link.`, hint);
  }
  return paths.map((path) =>
    style.relative(root, style.resolve(folder, path)).replaceAll(style.sep, "/"),
  );
}
