import type { ToolClient } from "../host-tools/client.ts";

export interface ToolResult {
  isError?: boolean;
  content: { text?: string; data?: string }[];
}

/** The reference on the first line that holds a text, optionally after another text. */
export function refOf(reply: string, what: string, after = "", pattern = /\[ref=(\w+)\]/): string {
  const lines = reply.slice(Math.max(reply.indexOf(after), 0)).split("\n");
  const ref = pattern.exec(lines.find((line) => line.includes(what)) ?? "")?.[1];
  if (!ref) throw new Error(`No ${what} in:\n${reply.slice(0, 3000)}`);
  return ref;
}

/** Uses the browser's two tools as a model would, and keeps all that it was told. */
export class Driver {
  readonly heard: string[] = [];

  constructor(readonly client: ToolClient) {}

  read(action: string, more: object = {}): Promise<string> {
    return this.#text("browser_read", { action, ...more });
  }

  act(action: string, more: object = {}): Promise<string> {
    return this.#text("browser_act", { action, ...more });
  }

  steps(...steps: object[]): Promise<string> {
    return this.#text("browser_act", { steps });
  }

  open(url: string): Promise<string> {
    return this.act("navigate", { url });
  }

  click(reply: string, what: string, after?: string): Promise<string> {
    return this.act("click", { ref: refOf(reply, what, after) });
  }

  async screenshot(): Promise<string> {
    return (await this.#call("browser_read", { action: "screenshot" })).content[1]?.data ?? "";
  }

  #call(name: string, input: object): Promise<ToolResult> {
    return this.client.request("tools/call", { name, arguments: input });
  }

  async #text(name: string, input: object): Promise<string> {
    const { content, isError } = await this.#call(name, input);
    const text = content[0]?.text ?? "";
    this.heard.push(text);
    if (isError) throw new Error(text);
    return text;
  }
}
