import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll } from "vitest";
import { services } from "#contracts/callers.ts";
import { bundle } from "../harness/bundle.ts";
import type { Host } from "../harness/host.ts";
import { cache } from "../harness/paths.ts";
import { linesOf } from "../workflows/flows.ts";

const program = join(cache, "tools", "script-agent.mjs");

export const planOf = (...titles: string[]): string =>
  `say Plan\n${titles.map((title, index) => `${index + 1}. ${title}. Done when: it is so.`).join("\n")}`;
export const done = "say Did it.\nSTATUS: DONE";
export const pass = "say Sound.\nVERDICT: PASS";

export interface Scripted {
  agent: string;
  /** What it has been sent, in all of its sessions. */
  prompts(): string[];
}

/** Call it at the top of a file. It gives a way to add an agent that takes these turns, in order. */
export function scriptedAgents(host: Host): (...turns: string[]) => Promise<Scripted> {
  beforeAll(() => bundle(join(import.meta.dirname, "agent.ts"), program));
  return async (...turns) => {
    const folder = host.folder("script");
    const [agent, script] = [basename(folder), join(folder, "turns.json")];
    writeFileSync(script, JSON.stringify(turns));
    const variables = { SCRIPT: script, AGENT_STORE: host.agentStore };
    await host.call("agents.add", { agent, command: [host.scratch.node, program], variables });
    return { agent, prompts: () => linesOf(`${script}.prompts`).map((line) => JSON.parse(line)) };
  };
}

/** A file that holds an agent or a check until it is opened, and a shell command that waits for it. */
export function gateOf(host: Host): {
  file: string;
  wait: string;
  reached(): boolean;
  open(): void;
} {
  const file = join(host.folder("gate"), "open");
  return {
    file,
    wait: `echo here >> ${file}.reached; until [ -e ${file} ]; do sleep 0.1; done`,
    reached: () => linesOf(`${file}.reached`).length > 0,
    open: () => writeFileSync(file, ""),
  };
}

export function killServices(host: Host): Promise<void> {
  return host.kill("bus", ...services);
}
