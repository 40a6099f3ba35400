import { placeholders } from "./mcp-launch.ts";
import { type GrantableName, grantable } from "./plugin-access.ts";
import type { Manifest, PluginAgent, PluginServer } from "./plugin-manifest.ts";
import type { Grant, PluginSource } from "./plugins.ts";

// The clients import this, so it holds no schema.

/** Everything in a manifest that the user must agree to, the gravest first. */
export function grantsOf(manifest: Manifest): Grant[] {
  const { operations, programs, anyProgram } = manifest.permissions;
  const servers = Object.values(manifest.mcpServers);
  const each = (kind: Grant["kind"], subjects: string[]): Grant[] =>
    [...new Set(subjects)].map((subject) => ({ kind, subject }));
  const once = (kind: Grant["kind"], wanted: boolean): Grant[] => each(kind, wanted ? [""] : []);
  return [
    ...each("server", servers.filter(({ url }) => !url).map(commandLine)),
    ...each("agent", Object.values(manifest.agents).map(commandLine)),
    ...once("anyProgram", anyProgram),
    ...each("program", programs),
    ...each(
      "remote",
      servers.flatMap(({ url }) => url ?? []),
    ),
    ...each("operation", operations),
    ...once("instructions", manifest.instructions.length > 0),
    ...once("skills", manifest.skills.length > 0),
    ...once("workflows", manifest.workflows.length > 0),
  ];
}

function commandLine({ node, command = "node", args, env }: PluginServer | PluginAgent): string {
  const words = [command, ...(node ? [node] : []), ...args];
  const variables = Object.entries(env).map(([name, value]) => `${name}=${quoted(value)}`);
  return [...variables, ...words.map(quoted)].join(" ");
}

function quoted(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : JSON.stringify(word);
}

/** What a manifest wants beyond the one that the user agreed to, if there is one. */
export function wantedBeyond(agreed: Manifest | undefined, manifest: Manifest): Grant[] {
  const keyOf = ({ kind, subject }: Grant): string => `${kind} ${subject}`;
  const had = new Set(agreed && grantsOf(agreed).map(keyOf));
  const asked = Object.values(agreed?.mcpServers ?? {}).flatMap(({ ask }) => ask);
  // A server may have been renamed, so a new one is held to what any of the old ones asked for.
  const unasked = Object.entries(manifest.mcpServers).flatMap(([name, { ask }]) =>
    (agreed?.mcpServers[name]?.ask ?? asked).filter(
      (tool) => !ask.includes("*") && !ask.includes(tool),
    ),
  );
  return [
    ...grantsOf(manifest).filter((grant) => !had.has(keyOf(grant))),
    ...[...new Set(unasked)].map((subject) => ({ kind: "unasked" as const, subject })),
  ];
}

/** `{subjects}` stands for the grant's subjects. */
export const grantWords = {
  server: "Start a program that runs as you, with all your files and your network: {subjects}",
  agent: "Add an agent, a program that runs as you: {subjects}",
  anyProgram: "Run any program as you, in the session's folder",
  program: "Run these programs as you, with arguments of its choice: {subjects}",
  remote: "Send its tools' input to {subjects}",
  instructions: "Give instructions to the agent of each new session",
  skills: "Offer skills, which agents follow and whose scripts they may run",
  workflows: "Publish workflows, which run only when you start them",
  unasked: "No longer ask before these tools run: {subjects}",
  source:
    "Replace the plugin of this name that came from {subjects}, and delete its settings and keys",
} as const satisfies Record<Exclude<Grant["kind"], "operation">, string>;

export type GrantWords =
  | (typeof grantWords)[keyof typeof grantWords]
  | (typeof grantable)[GrantableName]["allows"];

export interface GrantLine {
  words: GrantWords;
  subjects: string[];
  /** It amounts to running code as the user. */
  grave: boolean;
}

const graveKinds: Grant["kind"][] = ["server", "agent", "anyProgram", "program", "source"];

/** Grants that read the same become one line. */
export function linesOf(grants: Grant[]): GrantLine[] {
  const lines = new Map<string, GrantLine>();
  for (const { kind, subject } of grants) {
    const words =
      kind === "operation" ? grantable[subject as GrantableName].allows : grantWords[kind];
    const line = lines.get(words) ?? { words, subjects: [], grave: graveKinds.includes(kind) };
    if (subject) line.subjects.push(subject);
    lines.set(words, line);
  }
  return [...lines.values()];
}

export function sourceText({ kind, address, index }: PluginSource): string {
  const typed = kind === "npm" || kind === "marketplace" ? `${kind}:${address}` : address;
  return index ? `${typed} (${index})` : typed;
}

/** Another version from the same origin is an update. Anything else takes over a name. */
export function originOf({ kind, address, index }: PluginSource): string {
  if (kind === "file") return kind;
  if (kind === "npm") return `npm:${address.replace(/(?<=.)@.*/, "")}`;
  if (kind === "git") return address.replace(/(\.git)?\/?(#.*)?$/s, "");
  if (kind !== "url") return sourceText({ kind, address, index });
  const { origin, pathname, search } = new URL(address);
  return origin + pathname.replace(/\d+\.\d+\.\d+/g, "*") + search;
}

/** The source that a typed address names. Anything else is a path, and gives undefined. */
export function sourceFrom(
  typed: string,
): { kind: "npm" | "marketplace" | "git" | "url"; address: string } | undefined {
  const text = typed.trim();
  const [, kind, address = ""] = /^(npm|marketplace):(.*)$/.exec(text) ?? [];
  if (kind === "npm" || kind === "marketplace") return { kind, address };
  if (/^https?:\/\/[^?#]+\.(tgz|tar\.gz|tar|zip)(\?.*)?$/i.test(text))
    return { kind: "url", address: text };
  // What the browser shows for a folder of a repository on GitHub or GitLab.
  const [, repository, branch, folder = ""] =
    /^(https:\/\/(?:github\.com\/[^/]+\/[^/]+(?=\/tree\/)|[^#?]+?(?=\/-\/tree\/)))(?:\/-)?\/tree\/([^/?#]+)\/?([^?#]*)/.exec(
      text,
    ) ?? [];
  if (repository) return { kind: "git", address: `${repository}#${branch}:${folder}` };
  if (/^[a-z+]+:\/\/|^\w[\w.-]*@[\w.-]+:/i.test(text))
    return { kind: "git", address: text.replace(/^git\+/, "") };
  return undefined;
}

/** The name by which agents know one of a plugin's MCP servers. */
export function serverNameOf(plugin: string, server: string): string {
  return server === plugin ? plugin : `${plugin}-${server}`;
}

/** The names that its servers write as `${NAME}`, for the user to fill from the vault. */
export function keysWantedBy({ mcpServers }: Manifest): string[] {
  const found = JSON.stringify(mcpServers).matchAll(placeholders);
  return [...new Set(Array.from(found, ([, name = ""]) => name))];
}

/** All that a plugin may call: what it names, and what its tiers of execution bring. */
export function operationsOf({
  operations,
  programs,
  anyProgram,
}: Manifest["permissions"]): string[] {
  const tiers = [
    ...(programs.length > 0 ? ["exec.run"] : []),
    ...(anyProgram ? ["exec.open"] : []),
  ];
  return [...operations, ...tiers, ...(tiers.length > 0 ? ["exec.cancel"] : [])];
}
