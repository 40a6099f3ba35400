import { homedir } from "node:os";
import { join } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import { expandHome, findProgram, foldersOf, usualFolders } from "#machine/find.ts";
import { ownEnvironment } from "#machine/login-environment.ts";

const names = [
  "chromium",
  "google-chrome",
  "google-chrome-stable",
  "chromium-browser",
  "microsoft-edge",
];

function installed(): string[] {
  if (process.platform === "darwin") {
    return ["Google Chrome", "Chromium", "Microsoft Edge"].flatMap((name) =>
      ["/", homedir()].map((root) =>
        join(root, "Applications", `${name}.app/Contents/MacOS`, name),
      ),
    );
  }
  if (process.platform !== "win32") return [];
  const roots = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].flatMap(
    (name) => process.env[name] ?? [],
  );
  return ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"].flatMap(
    (path) => roots.map((root) => join(root, path)),
  );
}

const howToGet: Partial<Record<NodeJS.Platform, string>> = {
  linux: "`sudo apt install chromium` or `sudo dnf install chromium`",
  darwin: "`brew install --cask google-chrome`",
  win32: "`winget install Google.Chrome`",
};

/** The program that the setting names, or else the first that is installed. */
export async function findChromium(chosen: string): Promise<string> {
  const folders = [...foldersOf(ownEnvironment().PATH), ...(await usualFolders())];
  for (const name of chosen ? [expandHome(chosen)] : [...names, ...installed()]) {
    const found = await findProgram(name, folders);
    if (found) return found;
  }
  const setting = "name its program with `bosun browser settings --path FILE`.";
  if (chosen)
    throw new BosunError(
      "not_found",
      `${chosen} is not a program.`,
      `Find the browser, and ${setting}`,
    );
  const command = howToGet[process.platform] ?? "your package manager";
  throw new BosunError(
    "not_found",
    "No Chromium, Chrome or Edge is installed.",
    `Install one, as with ${command}, or ${setting}`,
  );
}
