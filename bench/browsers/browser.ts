import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { ToolResult } from "../../e2e/browser/driver.ts";

/** An agent's browser, driven through its own public interface. Each call gives what a model would read. */
export interface AgentBrowser {
  /** Of its answer to `tools/list`. */
  toolBytes: number;
  /** How it writes a reference. */
  ref: RegExp;
  navigate(url: string): Promise<string>;
  observe(): Promise<string>;
  click(ref: string): Promise<string>;
  /** In the fewest calls that it allows. */
  logIn(url: string, refIn: (reply: string, what: string) => string): Promise<unknown>;
  /** The cheapest way to the row that holds a text. */
  find(text: string): Promise<string>;
}

/** How many calls a model would have made. */
export const meter = { calls: 0 };

export const credentials = { email: "ada", password: "dummy" };

export interface McpClient {
  toolBytes: number;
  call(name: string, input?: object): Promise<string>;
}

/** The smallest MCP client over stdio. */
export async function startMcp(
  command: string,
  args: string[],
  env: NodeJS.ProcessEnv = process.env,
): Promise<McpClient> {
  const child = spawn(command, args, { stdio: ["pipe", "pipe", "ignore"], env });
  const waiting = new Map<number, (message: { result?: unknown }) => void>();
  const send = (message: object): unknown =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  createInterface({ input: child.stdout }).on("line", (line) => {
    const message = JSON.parse(line);
    if (!message.method) waiting.get(message.id)?.(message);
  });
  async function request<T>(method: string, params: object): Promise<T> {
    const id = waiting.size + 1;
    const reply = await new Promise<{ result?: unknown }>((resolve) => {
      waiting.set(id, resolve);
      send({ id, method, params });
    });
    if (!reply.result || (reply.result as ToolResult).isError)
      throw new Error(JSON.stringify(reply).slice(0, 600));
    return reply.result as T;
  }

  const clientInfo = { name: "bench", version: "1" };
  await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
  const tools: unknown[] = [];
  let cursor: string | undefined;
  do {
    const page = await request<{ tools: unknown[]; nextCursor?: string }>("tools/list", { cursor });
    tools.push(...page.tools);
    cursor = page.nextCursor;
  } while (cursor);

  return {
    toolBytes: Buffer.byteLength(JSON.stringify({ tools })),
    async call(name, input = {}) {
      meter.calls++;
      const { content } = await request<ToolResult>("tools/call", { name, arguments: input });
      return content.map(({ text = "" }) => text).join("\n");
    },
  };
}

/** Chromium with the flags that it needs as root and offline, which not every peer can be given. */
export function wrappedChromium(): string {
  const file = join(homedir(), "chromium");
  const flags =
    "--no-sandbox --disable-background-networking --disable-component-update --no-proxy-server";
  writeFileSync(file, `#!/bin/sh\nexec "${process.env.CHROMIUM}" ${flags} "$@"\n`, { mode: 0o755 });
  return file;
}
