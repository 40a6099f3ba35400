import { browsing } from "../rows/browser.ts";
import { bosun } from "./bosun.ts";
import { agentBrowser, devtools, playwright } from "./peers.ts";

export const browsers = {
  "agent-browser": agentBrowser,
  "playwright-mcp": playwright,
  "devtools-mcp": devtools,
  bosun,
};

export const browserRows = {
  browser: browsing("table"),
  "browser-app": browsing("app"),
  "browser-frames": browsing("frames"),
  "browser-endless": browsing("endless"),
};

export type BrowserName = keyof typeof browsers;
export type BrowserRowName = keyof typeof browserRows;

export function isBrowserRow(row: string): row is BrowserRowName {
  return Object.hasOwn(browserRows, row);
}
