// measure HOST ROW NODE: takes one measurement and prints its figures as JSON. Bosun runs on NODE.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { loadavg } from "node:os";
import { toolOutput } from "../e2e/tools/stream-agent/script.ts";
import { type BrowserName, browserRows, browsers, isBrowserRow } from "./browsers/plan.ts";
import { type HostName, type RowName, hosts, rows } from "./plan.ts";

// The probes count every process in sight, and nothing here cleans up after itself.
if (process.ppid !== 1) throw new Error("Run this through `npm run bench`");

function createProject(): void {
  const author = ["-c", "user.name=Bench", "-c", "user.email=bench@example.invalid"];
  writeFileSync("out.txt", toolOutput(0));
  execFileSync("git", ["init", "--quiet", "--initial-branch", "main"]);
  execFileSync("git", ["add", "."]);
  execFileSync("git", [...author, "commit", "--quiet", "--message", "Start"]);
}

const [host, row, node] = process.argv.slice(2) as [string, string, string];
createProject();
const figures = isBrowserRow(row)
  ? await browserRows[row](await browsers[host as BrowserName](node))
  : await rows[row as RowName](hosts[host as HostName](node));
console.log(JSON.stringify({ ...figures, load: loadavg()[0] }));
process.exit(0);
