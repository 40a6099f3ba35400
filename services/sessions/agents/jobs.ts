import type { Agent } from "#contracts/agents.ts";
import { BosunError } from "#contracts/errors.ts";
import type { CheckedInput } from "#contracts/index.ts";
import { placeOf } from "#contracts/places.ts";
import { installFromNpm } from "#machine/agents/install.ts";
import { perform } from "#machine/reporting.ts";
import type { Call, Service } from "#runtime/service.ts";
import { optionsOf } from "../acp/options.ts";
import type { Launcher } from "../launcher.ts";
import { installHint, named } from "./describe.ts";
import { withFindings } from "./launch.ts";
import type { Rosters } from "./rosters.ts";
import { entryOf, listedEntry, nameOf, profileOf } from "./setup.ts";
import { serveTerminalSignIn } from "./terminal-sign-in.ts";
import { type Job, beginWork, cancelWork } from "./work.ts";

type Whose = CheckedInput<"agents.check">;

const checkSeconds = 90;
/** Time for a person to finish in their browser. */
const signInSeconds = 300;

/** The operations that reply at once and go on as an agent's `work`. */
export function serveJobs(service: Service, rosters: Rosters, launcher: Launcher): void {
  service.handle("agents.install", ({ agent, machine }, call) => {
    const roster = rosters.on(machine);
    const setup = roster.get(agent);
    const entry = listedEntry(setup);
    if (setup.registry) {
      const hint = `Install or update it with \`bosun agents registry add ${named(setup)}\`.`;
      throw new BosunError("invalid", `${nameOf(setup)} comes from the ACP registry.`, hint);
    }
    if (!entry?.npm) {
      const hint = setup.command ? "It runs the command that you gave." : installHint(setup);
      throw new BosunError("invalid", `Bosun cannot install ${nameOf(setup)}.`, hint);
    }
    if (setup.command) {
      const hint = `Drop that command first, with \`bosun agents remove ${agent}\`.`;
      throw new BosunError("conflict", `${agent} runs a command that you gave.`, hint);
    }
    const { name, npm, postinstall } = entry;
    return beginWork(roster, agent, call, {
      kind: "install",
      message: `Downloading ${name}`,
      async perform(progress) {
        const [program = ""] = entry.commands[0];
        const current = roster.get(agent).installed;
        const input = { agent, current, run: progress.run, name, npm, postinstall, program };
        const installed = await perform(roster.machine, installFromNpm, input, progress);
        return (latest) => ({ ...latest, installed });
      },
    });
  });

  service.handle("agents.check", check);
  serveTerminalSignIn(service, rosters, launcher, (signIn) =>
    check(signIn, { commit: (change) => service.store.commit(change) }),
  );

  service.handle("agents.signIn", async ({ method, ...whose }, call) => {
    const { agent, profile, machine } = whose;
    await launcher.require(agent, profile, machine);
    return beginWork(rosters.on(machine), agent, call, {
      kind: "sign-in",
      message: "Waiting for the agent. It may open a browser on the machine that runs it",
      perform: trial(whose, signInSeconds, method),
    });
  });

  service.handle("agents.cancel", ({ agent, machine }, call) =>
    cancelWork(rosters.on(machine), agent, call),
  );

  async function check(whose: Whose, call: Pick<Call, "commit">): Promise<Agent> {
    const { agent, profile, machine } = whose;
    await launcher.require(agent, profile, machine);
    return beginWork(rosters.on(machine), agent, call, {
      kind: "check",
      message: "Starting it",
      perform: trial(whose, checkSeconds),
    });
  }

  function trial(
    { agent, profile, machine }: Whose,
    seconds: number,
    method?: string,
  ): Job["perform"] {
    return async ({ run, signal }) => {
      // Always the same empty folder, since agents keep a record for each one that they see.
      const place = placeOf(machine, "~");
      const program = await launcher.programOf(agent, profile, place, { scratch: ".trial" });
      const { tryAgent } = await import("./trial.ts");
      signal.throwIfAborted();
      const { self, authMethods, session, ...said } = await tryAgent(program, {
        machine: rosters.machines.named(machine),
        run,
        signal,
        seconds,
        method,
      });
      if (method !== undefined && said.signedIn === false) {
        launcher.learn(agent, profile, { authMethods, signedIn: false }, machine);
        const hint = launcher.signInHint(agent, machine);
        throw new BosunError("failed", "It is still not signed in.", hint);
      }

      return (setup) => {
        const entry = entryOf(setup, self?.name);
        const options = session ? optionsOf(session, entry?.quirks ?? {}) : undefined;
        // An earlier refusal is no longer known to hold: the user may have signed in since.
        const used = profileOf(setup, profile);
        if (used?.signedIn === false) used.signedIn = undefined;
        if (used) used.checkedAt = Date.now();
        const signedIn = said.signedIn ?? entry?.startNeedsSignIn;
        return withFindings({ ...setup, self }, profile, { authMethods, options, signedIn });
      };
    };
  }
}
