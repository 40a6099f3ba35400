import { join } from "node:path";
import { Host } from "../../e2e/harness/host.ts";
import { build } from "../../e2e/harness/paths.ts";
import { type AgentBrowser, credentials, startMcp } from "./browser.ts";

/** Through `bosun mcp`, the gateway and the bus, with a receipt stored for each action. */
export async function bosun(node: string): Promise<AgentBrowser> {
  const host = await new Host({ node }).up();
  await host.call("browser.configure", { path: process.env.CHROMIUM });
  const { call, toolBytes } = await startMcp(
    node,
    [join(build, "bosun.js"), "mcp"],
    host.scratch.env,
  );
  const navigate = (url: string): Promise<string> =>
    call("browser_act", { action: "navigate", url });
  return {
    toolBytes,
    ref: /\[ref=(\w+)\]/,
    navigate,
    observe: () => call("browser_read", { action: "observe" }),
    find: (text) => call("browser_read", { action: "find", text }),
    click: (ref) => call("browser_act", { action: "click", ref }),
    async logIn(url, refIn) {
      const form = await navigate(url);
      const steps = [
        { action: "fill", ref: refIn(form, 'textbox "Email'), text: credentials.email },
        { action: "fill", ref: refIn(form, 'textbox "Password'), text: credentials.password },
        { action: "click", ref: refIn(form, 'button "Log in"') },
      ];
      return call("browser_act", { steps });
    },
  };
}
