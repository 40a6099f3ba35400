// Stands in for @vscode/ripgrep in the outpost.

import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const name = process.platform === "win32" ? "rg.exe" : "rg";
const sent = fileURLToPath(new URL(name, import.meta.url));

/** The host can send its own only to a machine of its own kind. */
export const rgPath = existsSync(sent) ? sent : undefined;
