import { execFile } from "node:child_process";
import { chmodSync } from "node:fs";
import { promisify } from "node:util";
import { peerFile } from "../peers.ts";
import { type AgentBrowser, credentials, meter, startMcp, wrappedChromium } from "./browser.ts";

type Field = { ref: string; value: string };

/** A peer's navigation gives no references, so a snapshot follows it. */
function withLogIn(
  browser: Omit<AgentBrowser, "logIn">,
  fillAll: (fields: Field[]) => Promise<unknown>,
  arrived?: () => Promise<unknown>,
): AgentBrowser {
  return {
    ...browser,
    async logIn(url, refIn) {
      await browser.navigate(url);
      const form = await browser.observe();
      await fillAll([
        { ref: refIn(form, 'textbox "Email'), value: credentials.email },
        { ref: refIn(form, 'textbox "Password'), value: credentials.password },
      ]);
      await browser.click(refIn(form, 'button "Log in"'));
      await arrived?.();
    },
  };
}

export async function playwright(): Promise<AgentBrowser> {
  const program = peerFile("playwright-mcp", "@playwright/mcp/cli.js");
  const flags = ["--headless", "--isolated", "--executable-path", wrappedChromium()];
  const { call, toolBytes } = await startMcp(process.execPath, [program, ...flags]);
  return withLogIn(
    {
      toolBytes,
      ref: /\[ref=(\w+)\]/,
      navigate: (url) => call("browser_navigate", { url }),
      observe: () => call("browser_snapshot"),
      click: (target) => call("browser_click", { target }),
      // Its find stops short of the row's buttons, so a snapshot of that one row follows.
      async find(text) {
        const target = /- row \[ref=(\w+)/.exec(await call("browser_find", { text }))?.[1];
        return call("browser_snapshot", { target });
      },
    },
    (fields) =>
      call("browser_fill_form", {
        fields: fields.map(({ ref, value }) => ({
          target: ref,
          value,
          name: ref,
          type: "textbox",
        })),
      }),
  );
}

export async function devtools(): Promise<AgentBrowser> {
  const flags = ["--headless", "--isolated", "--no-usage-statistics", "--no-performance-crux"];
  const mcp = await startMcp(
    peerFile("devtools-mcp", ".bin/chrome-devtools-mcp"),
    [...flags, "--executablePath", wrappedChromium()],
    { ...process.env, CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" },
  );
  const call = (tool: string, input = {}): Promise<string> =>
    mcp.call(tool, { pageId: 1, ...input });
  return withLogIn(
    {
      toolBytes: mcp.toolBytes,
      ref: /uid=(\w+)/,
      navigate: (url) => call("navigate_page", { type: "url", url }),
      observe: () => call("take_snapshot"),
      find: () => call("take_snapshot"),
      click: (uid) => call("click", { uid }),
    },
    (fields) =>
      call("fill_form", { elements: fields.map(({ ref, value }) => ({ uid: ref, value })) }),
  );
}

/** Through its command line, as its manual advises. */
export async function agentBrowser(): Promise<AgentBrowser> {
  const program = peerFile(
    "agent-browser",
    `agent-browser/bin/agent-browser-linux-${process.arch}`,
  );
  const env = {
    ...process.env,
    AGENT_BROWSER_EXECUTABLE_PATH: wrappedChromium(),
    AGENT_BROWSER_NO_VERSION_CHECK: "1",
  };
  chmodSync(program, 0o755);
  const call = async (...args: string[]): Promise<string> => {
    meter.calls++;
    return (await promisify(execFile)(program, args, { env, maxBuffer: 2 ** 26 })).stdout;
  };
  return withLogIn(
    {
      toolBytes: (await startMcp(program, ["mcp"], env)).toolBytes,
      ref: /ref=(\w+)/,
      navigate: (url) => call("open", url),
      observe: () => call("snapshot", "-i"),
      find: () => call("snapshot", "-i"),
      click: (ref) => call("click", `@${ref}`),
    },
    async (fields) => {
      for (const { ref, value } of fields) await call("fill", `@${ref}`, value);
    },
    () => call("wait", "--url", "**/list"),
  );
}
