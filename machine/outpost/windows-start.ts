import { spawnSync } from "node:child_process";
import { encodedCommand } from "../quote.ts";

/** What to start comes on stdin, as Base64 of JSON, so that nothing needs quoting for PowerShell. */
const startThroughWmi = `
  $ErrorActionPreference = 'Stop'
  $text = [Text.Encoding]::UTF8.GetString([Convert]::FromBase64String([Console]::In.ReadToEnd()))
  $order = ConvertFrom-Json $text
  $startup = New-CimInstance -ClassName Win32_ProcessStartup -ClientOnly -Property @{
    ShowWindow = [uint16]0; EnvironmentVariables = [string[]]$order.variables }
  $made = Invoke-CimMethod -ClassName Win32_Process -MethodName Create -Arguments @{
    CommandLine = [string]$order.line; CurrentDirectory = [string]$order.cwd
    ProcessStartupInformation = $startup }
  exit $made.ReturnValue`;

/**
 * Windows OpenSSH ends every process of a session with that session, detached or not. One that WMI
 * starts belongs to no session. Returns whether that worked: an account may be denied WMI.
 */
export function startOutsideSession(argv: string[], cwd: string, env: NodeJS.ProcessEnv): boolean {
  const order = {
    // No Windows path holds a quote, and none of these ends in a backslash.
    line: argv.map((word) => `"${word}"`).join(" "),
    cwd,
    variables: Object.entries(env).map(([name, value]) => `${name}=${value}`),
  };
  const input = Buffer.from(JSON.stringify(order)).toString("base64");
  const args = ["-NoProfile", "-NonInteractive", ...encodedCommand(startThroughWmi)];
  const options = { input, windowsHide: true, timeout: 60_000 };
  return spawnSync("powershell.exe", args, options).status === 0;
}
