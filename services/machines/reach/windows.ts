import { encodedCommand, quotePowerShell as quote } from "#machine/quote.ts";
import type { Dialect, Mark } from "./dialect.ts";

// Written for Windows PowerShell 5.1, which every Windows has.

const stub = [
  "$ProgressPreference='SilentlyContinue'",
  "$ErrorActionPreference='Stop'",
  "try{Invoke-Expression ([Text.Encoding]::UTF8.GetString([Convert]::FromBase64String([Console]::In.ReadLine())))}",
  "catch{[Console]::Error.WriteLine($_.Exception.Message);exit 1}",
].join("\n");

/** Facts leave as UTF-8 bytes, whatever the console's code page. */
const prelude = (mark: Mark): string => `
  $out = [Console]::OpenStandardOutput()
  $own = [IO.Path]::Combine($HOME, '.bosun', 'node')
  function Say($name, $value) {
    $bytes = [Text.Encoding]::UTF8.GetBytes("\`n${mark} $name=$value\`n")
    $out.Write($bytes, 0, $bytes.Length)
    $out.Flush()
  }
  function Version($path) {
    $start = New-Object Diagnostics.ProcessStartInfo $path, '--version'
    $start.UseShellExecute = $false
    $start.RedirectStandardOutput = $true
    [Diagnostics.Process]::Start($start).StandardOutput.ReadToEnd().Trim()
  }
  function Offer($path) { try { Say node "$(Version $path) $path" } catch {} }`;

const usualNodes = `
  Offer ([IO.Path]::Combine($own, 'node.exe'))
  Get-Command node.exe -CommandType Application -ErrorAction Ignore | ForEach-Object { Offer $_.Path }`;

export const windows: Dialect = {
  name: "PowerShell",
  hint: "Check that the machine runs Windows. For Linux or macOS, choose the POSIX runtime.",
  command: [
    "powershell.exe",
    "-NoLogo",
    "-NoProfile",
    "-NonInteractive",
    "-InputFormat",
    "None",
    ...encodedCommand(stub),
  ],
  frame: (script) => `${Buffer.from(script).toString("base64")}\n`,

  survey: (mark, node) => `${prelude(mark)}
    Say platform $env:OS
    Say arch $env:PROCESSOR_ARCHITECTURE
    Say home $HOME
    ${node ? `Offer ${quote(node)}` : usualNodes}
    Say done yes`,

  inspectFolder: (mark, path) => `${prelude(mark)}
    if (-not [IO.Directory]::Exists(${quote(path)})) { Say folder missing }
    else {
      try { $null = [IO.Directory]::GetDirectories(${quote(path)}); Say folder open }
      catch { Say folder closed }
    }
    Say done yes`,

  // Node inherits the handles. A pipeline of PowerShell's would read its bytes as lines of text.
  startNode: (node, code) => `
    $start = New-Object Diagnostics.ProcessStartInfo ${quote(node)}, ${quote(`-e "${code}"`)}
    $start.UseShellExecute = $false
    $node = [Diagnostics.Process]::Start($start)
    $node.WaitForExit()
    exit $node.ExitCode`,

  unpackNode: (mark, release) => `${prelude(mark)}
    function Discard($path) { if ([IO.Directory]::Exists($path)) { [IO.Directory]::Delete($path, $true) } }
    $new = "$own.new"
    Discard $new
    $null = [IO.Directory]::CreateDirectory($new)
    try {
      $zip = [IO.Path]::Combine($new, 'node.zip')
      $file = [IO.File]::Create($zip)
      Say ready yes
      [Console]::OpenStandardInput().CopyTo($file)
      $file.Close()
      Add-Type -AssemblyName System.IO.Compression.FileSystem
      [IO.Compression.ZipFile]::ExtractToDirectory($zip, $new)
      $unpacked = [IO.Path]::Combine($new, ${quote(release)})
      $null = Version ([IO.Path]::Combine($unpacked, 'node.exe'))
      Discard $own
      [IO.Directory]::Move($unpacked, $own)
    } finally { Discard $new }
    Offer ([IO.Path]::Combine($own, 'node.exe'))
    Say done yes`,
};
