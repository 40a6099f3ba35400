import type { Agent, AgentStatus, Profile } from "#contracts/agents.ts";
import { table } from "../text/table.ts";

const statusWords: Record<AgentStatus, string> = {
  missing: "missing",
  installed: "installed",
  "needs-node": "needs a newer Node",
  "needs-sign-in": "needs sign-in",
  ready: "ready",
};

export function describeAgents(agents: Agent[]): string {
  const present = agents.filter(({ status }) => status !== "missing");
  const missing = agents.filter(({ status }) => status === "missing");
  const rows = [...present, ...missing].map((agent) => [
    agent.id,
    agent.name,
    statusWords[agent.status],
    agent.version ?? "",
    noteOn(agent),
  ]);
  return table([["ID", "NAME", "STATUS", "VERSION", ""], ...rows]);
}

/** The agent, as a command names it. */
function named({ id, machine }: Agent): string {
  return machine === undefined ? id : `${id} --machine ${machine}`;
}

function noteOn(agent: Agent): string {
  const { status, detail, install, work, asks, removable, update } = agent;
  const id = named(agent);
  if (work?.state === "running") return work.message;
  if (status === "missing" && !removable) {
    return install.managed ? `bosun agents install ${id}` : (install.command ?? install.url ?? "");
  }
  if (status !== "installed" && status !== "ready") return detail ?? "";
  if (update) return `${update} is available: bosun agents update ${id}`;
  return asks === "never" ? "Never asks before it acts." : "";
}

export function describeAgent(agent: Agent, profile = "default"): string {
  const title = [agent.name, agent.version, agent.machine && `on ${agent.machine}`]
    .filter(Boolean)
    .join(" ");
  if (profile === "default") {
    return [`${title}: ${statusWords[agent.status]}.`, agent.detail].filter(Boolean).join(" ");
  }
  const chosen = agent.profiles.find(({ name }) => name === profile);
  return `${title}, profile ${profile}: ${signInWords(chosen)}.`;
}

export function describeSignIn(agent: Agent): string {
  const { name, signIn } = agent;
  const id = named(agent);
  const { command, methods, terminalMethods = [] } = signIn;
  const ways = [
    ...(command ? [[command, "In a terminal"]] : []),
    ...terminalMethods.map((method) => [
      `bosun agents sign-in ${id} ${method.id} --terminal`,
      method.description ?? method.name,
    ]),
    ...methods.map((method) => [
      `bosun agents sign-in ${id} ${method.id}`,
      method.description ?? method.name,
    ]),
  ];
  if (ways.length === 0) return `${name} offers no way to sign in. See its own documents.`;
  return ways.map(([line, meaning]) => `${meaning}:\n  ${line}`).join("\n");
}

export function describeProfiles(profiles: Profile[]): string {
  return profiles.map(describeProfile).join("\n\n");
}

function describeProfile(profile: Profile): string {
  const rows = [
    ["  inherits", profile.inherit ? "the login shell's environment" : "only the essentials"],
    ...profile.envFiles.map((file) => ["  file", file]),
    ...profile.variables.map((name) => ["  variable", name]),
    ...Object.entries(profile.keyCommands).map(([name, words]) => [
      "  key",
      `${name} from ${words.join(" ")}`,
    ]),
  ];
  return `${profile.name} (${signInWords(profile)})\n${table(rows)}`;
}

function signInWords(profile: Profile | undefined): string {
  if (profile?.signedIn === undefined) return "sign-in not known";
  return profile.signedIn ? "signed in" : "needs sign-in";
}
