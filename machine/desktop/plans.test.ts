import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { findPowerShell } from "../../e2e/harness/programs.ts";
import { autostart } from "./autostart.ts";
import { powerShell } from "./integration.ts";
import { sendTo } from "./send-to.ts";

// What macOS and Windows would be given, read by real parsers. Their own programs do not run here.

const folder = mkdtempSync(join(tmpdir(), "bosun-plans-"));
afterAll(() => rmSync(folder, { recursive: true }));
beforeEach(() => void vi.stubEnv("LOCALAPPDATA", folder));

const odd = `it's <a> & "b" $c é`;
const program = join(folder, "it's $a é.js");
writeFileSync(
  program,
  "console.log(JSON.stringify([process.env.BOSUN_HOME, ...process.argv.slice(2)]))",
);
const launch = {
  name: "bosun",
  title: "Bosun",
  command: [process.execPath, program],
  variables: { BOSUN_HOME: odd, PATH: folder },
};

function parsed(input: string) {
  const script =
    "import json,plistlib,sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))";
  return JSON.parse(String(execFileSync("python3", ["-c", script], { input })));
}

test("launchd runs `up` once, and leaves alone what that starts", () => {
  const agent = parsed(autostart.darwin(launch).files[0].text);
  expect(agent).toMatchObject({
    ProgramArguments: [...launch.command, "up"],
    EnvironmentVariables: launch.variables,
    RunAtLoad: true,
    AbandonProcessGroup: true,
  });
  expect(agent).not.toHaveProperty("KeepAlive");
});

test.skipIf(process.platform === "win32")("Finder's action hands names on as they are", () => {
  const [info, workflow] = sendTo.darwin(launch).files.map(({ text }) => parsed(text));
  expect(info.NSServices[0].NSMenuItem.default).toBe("Send to Bosun");
  const { shell, COMMAND_STRING } = workflow.actions[0].action.ActionParameters;
  const output = execFileSync(shell, ["-c", COMMAND_STRING, "-", odd]);
  expect(JSON.parse(String(output))).toEqual([odd, "attach", "--open", "--", odd]);
});

test.skipIf(process.platform === "win32")("GNOME Files may name the files in a variable", () => {
  const env = { NAUTILUS_SCRIPT_SELECTED_FILE_PATHS: `/${odd}\n/*\n` };
  const output = execFileSync("/bin/sh", ["-c", sendTo.linux(launch).files[0].text], { env });
  expect(JSON.parse(String(output)).slice(4)).toEqual([`/${odd}`, "/*"]);
});

const quiet = {
  HOME: folder,
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  POWERSHELL_TELEMETRY_OPTOUT: "1",
};

test.skipIf(!findPowerShell())("PowerShell says in plain words what failed", () => {
  const args = powerShell("throw 'Access is denied.'").slice(1);
  const { status, stderr } = spawnSync(findPowerShell(), args, { env: quiet, encoding: "utf8" });
  expect([status, stderr.trim()]).toEqual([1, "Access is denied."]);
});

test.skipIf(!findPowerShell())("PowerShell reads Windows's scripts, and names stay names", () => {
  const plans = [autostart.win32(launch), sendTo.win32(launch)];
  const commands = plans.flatMap(({ on, off, check }) => [
    ...on,
    ...off,
    ...(check ? [check] : []),
  ]);
  const script = join(folder, "attach.ps1");
  writeFileSync(script, plans[1].files[0].text);
  const checking = `$ErrorActionPreference = 'Stop'
    foreach ($text in $env:SCRIPTS -split ' ') {
      [void][scriptblock]::Create([Text.Encoding]::Unicode.GetString([Convert]::FromBase64String($text)))
    }
    & $env:SCRIPT $env:NAME`;
  const env = {
    ...quiet,
    SCRIPTS: commands.map((command) => command.at(-1)).join(" "),
    SCRIPT: script,
    NAME: "a&b $c;d.txt",
  };
  const output = execFileSync(findPowerShell(), ["-NoProfile", "-Command", checking], { env });
  expect(JSON.parse(String(output))).toEqual([odd, "attach", "--open", env.NAME]);
});
