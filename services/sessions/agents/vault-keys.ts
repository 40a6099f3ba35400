import { BosunError } from "#contracts/errors.ts";
import type { Output } from "#contracts/index.ts";
import { machineOf, placeOf } from "#contracts/places.ts";
import { vaultRefusals } from "#contracts/vault-kinds.ts";
import type { Environment } from "#machine/find.ts";
import type { Program } from "#machine/keeper/protocol.ts";
import { identityOf } from "#machine/identity.ts";
import { digestOf } from "#runtime/secrets.ts";
import type { Service } from "#runtime/service.ts";
import { Settings } from "#runtime/store/settings.ts";
import type { Launcher } from "../launcher.ts";
import { prepare } from "./launch.ts";
import type { Rosters } from "./rosters.ts";
import { defaultProfile, layersOf } from "./setup.ts";

/**
 * Adds the vault's keys to a profile's environment. Anyone with the API token can change an agent's
 * command or variables, so the vault gives a key only to the launch that its owner approved. For the
 * same reason a named profile does not inherit those of the default one.
 */
export function withVaultKeys(service: Service, rosters: Rosters, launcher: Launcher): Launcher {
  const roster = rosters.host;
  /** Names only, by agent and profile. They are kept here, so that a locked vault is an error. */
  const settings = new Settings(service.store, { vaultKeys: {} as Record<string, string[]> });
  const released = new Map<string, Environment>();
  const keyOf = (agent: string, profile = defaultProfile): string => `${agent}/${profile}`;
  const wantedBy = (agent: string, profile?: string): string[] =>
    settings.values.vaultKeys[keyOf(agent, profile)] ?? [];

  async function plan(
    agent: string,
    profile: string,
    place: string,
    scratch?: string,
  ): Promise<Output<"agents.launch"> & { program: Program }> {
    const layers = layersOf(roster.get(agent, profile), profile);
    const prepared = await prepare(rosters, { agent, profile }, place, { scratch, digests: true });
    const { program, added: variables, digests } = prepared;
    const command = [program.command, ...program.args];
    // What a key command prints may change, so the command stands for it.
    const values = variables.map((name) => {
      const top = layers.findLast((each) => name in each.keyCommands || name in each.variables);
      return top?.keyCommands[name] ?? program.env[name];
    });
    const machine = machineOf(place);
    const where = machine === undefined ? [] : [await identityOf(service, machine)];
    const launch = digestOf(JSON.stringify([command, digests, variables, values, ...where]));
    return { program, command, variables, launch };
  }

  service.handle("agents.launch", async ({ agent, profile, machine }) => {
    const { command, variables, launch } = await plan(agent, profile, placeOf(machine, "~"));
    return { command, variables, launch };
  });

  service.handle("agents.vaultKeys", ({ agent, profile, add, remove }, call) => {
    if (!remove) roster.get(agent, profile);
    if (!add && !remove) return wantedBy(agent, profile);
    const names = new Set([...wantedBy(agent, profile), add ?? []].flat());
    const wanted = [...names].filter((name) => name !== remove);
    return call.commit(() => {
      settings.change({
        vaultKeys: { ...settings.values.vaultKeys, [keyOf(agent, profile)]: wanted },
      });
      return wanted;
    });
  });

  return {
    ...launcher,

    async programOf(agent, profile = defaultProfile, place, options) {
      const variables = options?.vaultKeys === false ? [] : wantedBy(agent, profile);
      if (variables.length === 0) return launcher.programOf(agent, profile, place, options);
      const { program, launch } = await plan(agent, profile, place, options?.scratch);
      const keys = await service
        .call("vault.releaseAgentKeys", { agent, profile, variables, launch })
        .catch((error: BosunError) => {
          const machine = machineOf(place);
          if (error.code === "forbidden" && machine !== undefined) {
            const hint = `A key is approved for one machine. Give ${machine} a profile of its own, with \`bosun vault agent-key --profile NAME --machine ${machine}\`.`;
            throw new BosunError("forbidden", error.message, hint);
          }
          if (error.message !== vaultRefusals.locked) throw error;
          const message = `${agent} gets ${variables.join(", ")} from the vault, which is locked.`;
          throw new BosunError("conflict", message, error.hint);
        });
      // Named so that the traffic viewer masks them.
      const secrets = Object.entries(keys).map(([name, value]) => [`${name}_SECRET`, value]);
      released.set(keyOf(agent, profile), Object.fromEntries(secrets));
      return { ...program, env: { ...program.env, ...keys } };
    },

    variablesOf: async (agent, profile, machine) => ({
      ...(await launcher.variablesOf(agent, profile, machine)),
      ...released.get(keyOf(agent, profile)),
    }),
  };
}
