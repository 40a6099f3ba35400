import type { Command } from "commander";
import {
  MergedActivity,
  activityFeedNames,
  commandLineOf,
  durationOf,
  isHousekeeping,
} from "#contracts/activity-list.ts";
import type { Activity, ActivityEnding } from "#contracts/activity.ts";
import { connect } from "../host/connect.ts";
import { print, toJson, wantsJson, write } from "../output.ts";
import { shownPlace, withMachine } from "../places.ts";
import { revealControls } from "../text/controls.ts";
import { table } from "../text/table.ts";

interface ActivityOptions {
  follow?: true;
  all?: true;
  session?: string;
}

const endings: Record<ActivityEnding["how"], string> = {
  exited: "exit",
  signal: "ended by",
  unstartable: "did not start",
  time: "timed out",
  output: "too much output",
  stopped: "stopped",
  lost: "ending unknown",
  completed: "done",
  failed: "failed",
  denied: "denied",
};

export function addActivityCommand(program: Command): void {
  program
    .command("activity")
    .description("list the commands that run, and the latest that have ended")
    .option("-f, --follow", "go on, with a line for each start and end; with --json, JSON lines")
    .option("--all", "with Bosun's own housekeeping, such as `git status`")
    .option("--session <id>", "only that session's")
    .action(showActivity);
}

async function showActivity(options: ActivityOptions, command: Command): Promise<void> {
  // Says so if Bosun is not running.
  connect();
  const feeds = (await import("../host/feeds.ts")).openFeeds();
  const isWanted = (row: Activity): boolean =>
    (options.all || !isHousekeeping(row)) && (!options.session || row.session === options.session);
  const printNews = newsPrinter(wantsJson(command));

  const rows = await new Promise<Activity[]>((resolve, reject) => {
    const merged = new MergedActivity();
    for (const name of activityFeedNames) {
      feeds.follow(name, {
        onError: reject,
        onBatch(batch) {
          const hadBegun = merged.loaded;
          merged.apply(name, batch);
          if (!merged.loaded) return;
          if (!options.follow) return resolve(merged.rows.filter(isWanted));
          const changed = batch.changes.flatMap((change) => ("put" in change ? [change.put] : []));
          printNews((hadBegun ? changed : merged.rows).filter(isWanted));
        },
      });
    }
  }).finally(() => feeds.close());

  const heading = ["STARTED", "BY", "STATE", "TOOK", "FOLDER", "COMMAND"];
  print(command, rows.map(withMachine), () =>
    rows.length > 0 ? table([heading, ...rows.map(cellsOf)]) : "No command has run yet.",
  );
}

/** A service that restarts sends its rows again, and those are no news. */
function newsPrinter(json: boolean): (rows: Activity[]) => void {
  const printed = new Map<string, string>();
  return (rows) => {
    for (const row of rows) {
      const version = `${stateOf(row)} ${row.argv.join(" ")}`;
      if (printed.get(row.id) === version) continue;
      printed.set(row.id, version);
      if (printed.size > 10_000) printed.delete(printed.keys().next().value ?? "");
      write(process.stdout, `${json ? toJson(withMachine(row)) : table([cellsOf(row)])}\n`);
    }
  };
}

function cellsOf(row: Activity): string[] {
  const marks = [row.kind === "program" ? "" : row.kind, row.confined ? "confined" : ""].filter(
    Boolean,
  );
  return [
    new Date(row.startedAt).toTimeString().slice(0, 8),
    [row.by, row.session, marks.length > 0 && `(${marks.join(", ")})`].filter(Boolean).join(" "),
    stateOf(row),
    durationOf(row),
    revealControls(shownPlace(row.cwd)),
    revealControls(commandLineOf(row)).replaceAll("\n", "\\n"),
  ];
}

function stateOf({ ending, waiting }: Activity): string {
  if (!ending) return waiting ? "waiting" : "running";
  return `${endings[ending.how]} ${ending.code ?? ending.signal ?? ""}`.trim();
}
