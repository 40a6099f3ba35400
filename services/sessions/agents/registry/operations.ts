import { join } from "node:path";
import { text } from "node:stream/consumers";
import { BosunError } from "#contracts/errors.ts";
import { installFromArchive, readPlatform } from "#machine/agents/download.ts";
import { bytesAt, requireSecure } from "#machine/agents/web.ts";
import { perform } from "#machine/reporting.ts";
import type { Service } from "#runtime/service.ts";
import { Settings } from "#runtime/store/settings.ts";
import type { Roster } from "../roster.ts";
import type { Rosters } from "../rosters.ts";
import { newSetup, withCommand } from "../setup.ts";
import { type Job, beginWork } from "../work.ts";
import { type Recipe, type RegistryEntry, readRegistry, recipeOf } from "./format.ts";
import { offerOf, requireAddable } from "./offers.ts";

const publicRegistry = "https://cdn.agentclientprotocol.com/registry/v1/latest/registry.json";
const fetchMilliseconds = 20_000;

/** The ACP registry. It is fetched for these calls only, and never in the background. */
export function serveRegistry(service: Service, rosters: Rosters): void {
  const settings = new Settings<{ registryUrl: string | null }>(service.store, {
    registryUrl: null,
  });
  const address = (): string => settings.values.registryUrl ?? publicRegistry;

  async function fetchRegistry(): Promise<ReturnType<typeof readRegistry>> {
    const signal = AbortSignal.timeout(fetchMilliseconds);
    const body = bytesAt(address(), { registry: address(), signal, mostMegabytes: 8 });
    return readRegistry(await text(body));
  }

  service.handle("agents.settings", ({ registryUrl: given }, call) => {
    if (given === undefined) return { registryUrl: address() };
    const registryUrl = given === null ? null : requireSecure(given).href;
    return call.commit(() => {
      settings.change({ registryUrl });
      return { registryUrl: address() };
    });
  });

  service.handle("agents.registry", async ({ machine }) => {
    const roster = rosters.on(machine);
    const platform = await roster.machine.run(readPlatform, {});
    const { entries, skipped } = await fetchRegistry();
    return { agents: entries.map((entry) => offerOf(entry, roster, platform)), skipped };
  });

  service.handle("agents.addFromRegistry", async ({ agent, version, machine }, call) => {
    const roster = rosters.on(machine);
    const platform = await roster.machine.run(readPlatform, {});
    const entry = (await fetchRegistry()).entries.find(({ id }) => id === agent);
    if (!entry) {
      const hint = "List its agents with `bosun agents registry`.";
      throw new BosunError("not_found", `The registry has no agent "${agent}".`, hint);
    }
    if (version !== undefined && version !== entry.version) {
      const message = `The registry now lists ${entry.name} ${entry.version}, not ${version}.`;
      throw new BosunError("conflict", message, "Look at the registry again.");
    }
    requireAddable(offerOf(entry, roster, platform), platform);
    return beginWork(roster, agent, call, addition(roster, entry, recipeOf(entry, platform)!));
  });

  function addition(roster: Roster, { id, name, version }: RegistryEntry, recipe: Recipe): Job {
    const { download, variables } = recipe;
    const [program = "", ...args] = recipe.command;
    // Until it is downloaded, no other program of that name may pass for it.
    const absent = download ? join(service.home.agents, id, program) : program;

    return {
      kind: "install",
      message: `${download ? "Downloading" : "Adding"} ${name}`,
      initial() {
        const setup = roster.find(id) ?? newSetup(id);
        // An update leaves the earlier version in use until the new one is whole.
        if (setup.registry) return setup;
        return { ...withCommand(setup, [absent, ...args]), name, registry: {} };
      },
      async perform(progress) {
        const current = roster.get(id).registry?.folder;
        const wanted = { agent: id, current, run: progress.run, program, registry: address() };
        const got =
          download &&
          (await perform(roster.machine, installFromArchive, { ...wanted, ...download }, progress));
        return (setup) => ({
          ...withCommand(setup, [got?.program ?? program, ...args]),
          name,
          registry: { version, variables, folder: got?.folder },
        });
      },
    };
  }
}
