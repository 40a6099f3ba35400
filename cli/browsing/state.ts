import { resolve } from "node:path";
import type { Command } from "commander";
import type { ActionReceipt, BrowserSettings, Tab } from "#contracts/browser.ts";
import { wholeNumber } from "../arguments.ts";
import { connect } from "../host/connect.ts";
import { print } from "../output.ts";
import { oneLine } from "../text/controls.ts";
import { table } from "../text/table.ts";

const timeOf = (at: number): string => new Date(at).toLocaleString("sv");

function describeTabs(tabs: Tab[]): string {
  if (tabs.length === 0) return "No tab is open.";
  const rows = tabs.map(({ id, owner, title, url }) => [id, owner.id, oneLine(title), url]);
  return table([["TAB", "OWNER", "TITLE", "ADDRESS"], ...rows]);
}

function describeActions(receipts: ActionReceipt[]): string {
  if (receipts.length === 0) return "Nothing has been done in the browser.";
  const rows = receipts.map(
    ({ at, owner, action, target = "", site = "-", outcome, reason, allowedBy }) => {
      const detail = reason ?? (allowedBy && `allowed by ${allowedBy}`);
      return [
        timeOf(at),
        owner.id,
        `${action} ${target}`,
        site,
        detail ? `${outcome}: ${detail}` : outcome,
      ];
    },
  );
  return table([["TIME", "OWNER", "ACTION", "SITE", "OUTCOME"], ...rows]);
}

export function addBrowserStateCommands(browser: Command): void {
  browser
    .command("status", { isDefault: true })
    .description("say which Chromium is used, and list every tab")
    .action(async (_options, command: Command) => {
      print(
        command,
        await connect().call("browser.status", {}),
        ({ program, problem, pid, tabs, lastCrash }) => {
          const state = pid ? `runs as process ${pid}` : "starts on first use";
          const crash = lastCrash
            ? [`Latest crash, ${timeOf(lastCrash.at)}: ${lastCrash.reason}.`]
            : [];
          return [problem ?? `${program} ${state}.`, ...crash, describeTabs(tabs)].join("\n");
        },
      );
    });

  browser
    .command("tabs")
    .description("list every tab, with its owner")
    .action(async (_options, command: Command) =>
      print(command, (await connect().call("browser.status", {})).tabs, describeTabs),
    );

  browser
    .command("actions")
    .description("list the receipts of the latest actions")
    .option("--session <id>", "only that session's")
    .option("--limit <n>", "default: 50", wholeNumber(1))
    .action(async (options: { session?: string; limit?: number }, command: Command) =>
      print(command, await connect().call("browser.actions", options), describeActions),
    );

  browser
    .command("close [owner]")
    .description("close your tabs or an owner's, and wipe their storage")
    .option("--all", "everyone's, and end Chromium")
    .action(async (owner: string | undefined, { all }: { all?: true }, command: Command) =>
      print(
        command,
        await connect().call("browser.close", { owner, all }),
        ({ closed }) => `Tabs closed: ${closed}.`,
      ),
    );

  browser
    .command("settings")
    .description("show or change the browser's settings")
    .option("--path <file>", 'the program of Chromium, Chrome or Edge; "" looks for one')
    .option("--idle-minutes <n>", "how long unused tabs and storage are kept", wholeNumber(1, 1440))
    .action(async ({ path, idleMinutes }: Partial<BrowserSettings>, command: Command) => {
      const whole = path && /^[^~].*[\\/]/.test(path) ? resolve(path) : path;
      print(
        command,
        await connect().call("browser.configure", { path: whole, idleMinutes }),
        (settings) =>
          table([
            ["Program", settings.path || "the first that is found"],
            ["Idle minutes", String(settings.idleMinutes)],
          ]),
      );
    });
}
