import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { BosunError } from "#contracts/errors.ts";
import { realFolder } from "#machine/files.ts";
import type { Findings, Launcher } from "../launcher.ts";
import { obstacleOf, signInHint } from "./describe.ts";
import { environmentOf, keysOf } from "./environment.ts";
import type { Location } from "./locate.ts";
import type { Roster } from "./roster.ts";
import {
  type Setup,
  defaultProfile,
  entryOf,
  isDemo,
  layersOf,
  newSetup,
  profileOf,
} from "./setup.ts";

const AuthMethods = z.array(
  z.object({
    id: z.string(),
    name: z.string(),
    description: z.string().nullish(),
    type: z.string().optional(),
    args: z.array(z.string()).optional().catch(undefined),
    env: z.record(z.string(), z.string()).optional().catch(undefined),
  }),
);

export function createLauncher(roster: Roster): Launcher {
  /** Looks afresh, so that an agent installed or removed a moment ago is taken as it is. */
  async function findStartable(setup: Setup, profile = defaultProfile): Promise<Location> {
    const location = await roster.locate(setup, profile);
    // The row shows the default profile, and the user may have changed the agent meanwhile.
    if (profile === defaultProfile && isDeepStrictEqual(roster.find(setup.id), setup))
      roster.save(setup, location);
    const obstacle = obstacleOf(setup, location);
    if (obstacle) throw new BosunError("failed", obstacle.message, obstacle.hint);
    return location;
  }

  return {
    async require(agent, profile) {
      await findStartable(roster.get(agent, profile), profile);
    },

    async programOf(agent, profile, cwd) {
      const setup = roster.get(agent, profile);
      const location = await findStartable(setup, profile);
      const around = isDemo(setup) ? roster.shell.known : await roster.shell.surroundings();
      const layers = layersOf(setup, profile);
      const [command = "", ...args] = location.command;
      const entry = entryOf(setup);
      // Bosun's own come last, so that no registry can stop a known agent from asking.
      const settings = { ...setup.registry?.variables, ...entry?.variables };
      const env = {
        ...entry?.fallbacks,
        ...(await environmentOf(around.environment, settings, layers)),
        ...location.variables,
        ...(await keysOf(layers, around)),
      };
      return { command, args, cwd: await realFolder(cwd), env };
    },

    async variablesOf(agent, profile) {
      const { environment } = roster.shell.known;
      const layers = layersOf(roster.find(agent) ?? newSetup(agent), profile);
      // A file that cannot be read gave the agent nothing either.
      const readable = environmentOf(environment, {}, layers);
      return readable.catch(() =>
        Object.assign({}, environment, ...layers.map(({ variables }) => variables)),
      );
    },

    quirksOf: (agent, selfName) =>
      entryOf(roster.find(agent) ?? newSetup(agent), selfName)?.quirks ?? {},

    rowOf: (agent) => roster.rows.get(agent),

    loginEnvironment: async () => (await roster.shell.surroundings()).environment,

    signInHint: (agent) =>
      signInHint(roster.find(agent) ?? newSetup(agent), roster.locationOf(agent)),

    learn(agent, profile, findings) {
      const setup = roster.find(agent);
      if (setup) roster.put(withFindings(setup, profile, findings));
    },
  };
}

export function withFindings(setup: Setup, profile: string | undefined, found: Findings): Setup {
  const used = profileOf(setup, profile);
  const offered = AuthMethods.safeParse(found.authMethods).data?.map((method) => ({
    ...method,
    description: method.description ?? undefined,
  }));
  const methods = offered
    ?.filter(({ type }) => type !== "terminal")
    .map(({ id, name, description }) => ({ id, name, description }));
  // Only a trial start asks for these, so a session that names none says nothing against them.
  const inTerminal = offered?.filter(({ type }) => type === "terminal");
  return {
    ...setup,
    options: found.options ?? setup.options,
    signInMethods: methods ?? setup.signInMethods,
    terminalMethods: inTerminal?.length ? inTerminal : setup.terminalMethods,
    profiles: setup.profiles.map((each) =>
      each === used ? { ...each, signedIn: found.signedIn ?? each.signedIn } : each,
    ),
  };
}
