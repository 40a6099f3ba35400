import type { System } from "#contracts/machines.ts";
import type { Dialect } from "./dialect.ts";
import { type Door, StepError } from "./door.ts";
import { type Facts, ask } from "./script.ts";

type Node = NonNullable<System["node"]>;

const oldestNode = "v20.19.0";
const loginSeconds = 10;

const platforms: Record<string, string> = { windows_nt: "win32" };
const architectures: Record<string, string> = { x86_64: "x64", amd64: "x64", aarch64: "arm64" };

export interface Survey {
  system: System;
  /** Each Node that answered, whether or not it is new enough. */
  nodes: Node[];
}

export function nodesIn(facts: Facts): Node[] {
  return (facts.node ?? []).flatMap((fact) => {
    const [, version, path] = /^(v\d+\.\d+\.\d+)\S* (.+)/.exec(fact) ?? [];
    return version && path ? [{ path, version }] : [];
  });
}

function isRecent({ version }: Node): boolean {
  return version.localeCompare(oldestNode, "en", { numeric: true }) >= 0;
}

/** What the machine is, and which Node to use. If one was chosen, no other is looked for. */
export async function survey(door: Door, dialect: Dialect, chosen?: string): Promise<Survey> {
  const facts = await ask(door, dialect, (mark) => dialect.survey(mark, chosen));
  const [platform = "", arch = ""] = [facts.platform, facts.arch].map((fact) =>
    fact?.[0]?.toLowerCase(),
  );
  if (/^(mingw|msys|cygwin)/.test(platform)) {
    const hint = "Choose the runtime for Windows, or that for WSL.";
    throw new StepError("shell", { detail: "That machine runs Windows.", hint });
  }
  const nodes = nodesIn(facts);
  if (!chosen && !nodes.some(isRecent) && dialect.surveyLogin) {
    // A login script that hangs only means that its Node is not found.
    const login = await ask(door, dialect, dialect.surveyLogin, loginSeconds).catch(() => ({}));
    nodes.push(...nodesIn(login));
  }
  const system: System = {
    platform: platforms[platform] ?? platform,
    arch: architectures[arch] ?? arch,
    home: facts.home?.[0] ?? "",
    musl: facts.musl && true,
    node: nodes.find(isRecent),
  };
  return { system, nodes };
}

export function requireNode(machine: string, { system, nodes }: Survey, chosen?: string): Node {
  if (system.node) return system.node;
  const [old] = nodes;
  const missing = chosen ? `${chosen} is not there, or is not Node.` : "Node was not found.";
  const detail = old
    ? `Node at ${old.path} is ${old.version}, and Bosun needs ${oldestNode} or later.`
    : missing;
  if (chosen) throw new StepError("node", { detail, hint: "Choose another Node, or none." });
  const hint = `\`bosun machines install-node ${machine}\` installs one there, without root.`;
  throw new StepError("node", { detail, hint, fix: "installNode" });
}
