import { machineOf, placeOf } from "#contracts/places.ts";
import { type KnownAgent, knownAgents } from "#machine/agents/history/known-agents.ts";
import { readAccount } from "#machine/agents/launch.ts";
import type { Environment } from "#machine/find.ts";
import type { Program } from "#machine/keeper/protocol.ts";
import type { Machine } from "#machine/machines.ts";
import type { Entry } from "../agents/catalog.ts";
import { entryOf, newSetup } from "../agents/setup.ts";
import type { Conversation } from "../conversation/state.ts";
import type { Parts } from "../parts.ts";

export interface Whose {
  agent: string;
  profile?: string;
  machine?: string;
  /** What it called itself, if it has run. */
  selfName?: string;
}

export function whoseOf({ agent, profile, selfName, cwd }: Conversation): Whose {
  return { agent, profile, selfName, machine: machineOf(cwd) };
}

/** An agent as it is set up on a machine, with what Bosun knows of its kind. */
export interface Installation {
  machine: Machine;
  platform: string;
  /** The user's home folder there. */
  home: string;
  program: Program;
  entry?: Entry;
  known?: KnownAgent;
}

export async function installationOf(
  { launcher, machines }: Parts,
  { agent, profile, selfName, machine: name }: Whose,
): Promise<Installation> {
  const machine = machines.named(name);
  const [program, account] = await Promise.all([
    launcher.programOf(agent, profile, placeOf(name, "~")),
    machine.run(readAccount, {}),
  ]);
  const command = [program.command, ...program.args];
  const entry = entryOf({ ...newSetup(agent), command }, selfName);
  return { machine, ...account, program, entry, known: entry && knownAgents[entry.id] };
}

/** Without finding its program, which may run the commands that fetch its keys. */
export function isKnown({ agent, selfName }: Whose): boolean {
  return Object.hasOwn(knownAgents, entryOf(newSetup(agent), selfName)?.id ?? "");
}

/** The variables that put an agent's history somewhere else than usual. */
export function movedBy({ known, program, home }: Installation): Environment {
  const moved = Object.keys(known?.roots ?? {}).flatMap((name) => {
    const value = program.env[name];
    return value && (name !== "HOME" || value !== home) ? [[name, value]] : [];
  });
  return Object.fromEntries(moved);
}
