import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cache } from "../e2e/harness/paths.ts";

export const peers = {
  acpx: { name: "acpx", version: "0.19.1" },
  "agent-browser": { name: "agent-browser", version: "0.41.2" },
  "playwright-mcp": { name: "@playwright/mcp", version: "0.0.88" },
  "devtools-mcp": { name: "chrome-devtools-mcp", version: "1.17.0" },
  opencode: { name: "opencode-ai", version: "1.19.5" },
};

export type Peer = keyof typeof peers;

function folderOf(peer: Peer): string {
  return join(cache, "peers", `${peer}-${peers[peer].version}`);
}

export function peerFile(peer: Peer, path: string): string {
  return join(folderOf(peer), "node_modules", path);
}

/** Install scripts stay off, so that no code of a peer runs outside the sandbox. */
export function installPeer(peer: Peer): void {
  const { name, version } = peers[peer];
  const folder = folderOf(peer);
  const finished = join(folder, "installed");
  if (existsSync(finished)) return;
  console.error(`Installing ${name} ${version}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "private": true }\n');
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  execFileSync("npm", ["install", "--prefix", folder, ...flags, `${name}@${version}`], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  writeFileSync(finished, "");
}
