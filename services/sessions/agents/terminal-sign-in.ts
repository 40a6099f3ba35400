import { BosunError, messageOf } from "#contracts/errors.ts";
import type { Change } from "#contracts/feed.ts";
import { machineOf, placeOf } from "#contracts/places.ts";
import type { Terminal } from "#contracts/terminals.ts";
import type { Program } from "#machine/keeper/protocol.ts";
import type { Service } from "#runtime/service.ts";
import type { Launcher } from "../launcher.ts";
import { named, signInWords } from "./describe.ts";
import type { Rosters } from "./rosters.ts";
import { type Setup, defaultProfile, nameOf, profileOf } from "./setup.ts";

type SignIn = NonNullable<Terminal["signIn"]> & { machine?: string };

/** Runs an agent's own sign-in in a terminal, with its profile's environment, and checks it after. */
export function serveTerminalSignIn(
  service: Service,
  rosters: Rosters,
  launcher: Launcher,
  check: (signIn: SignIn) => Promise<unknown>,
): void {
  /** A check sends a profile's keys to the machine, so its word that one is due is not enough. */
  const asked = new Set<string>();
  const keyOf = ({ machine, agent, profile = defaultProfile }: SignIn): string =>
    JSON.stringify([machine, agent, profile]);

  service.handle("terminals.signIn", async ({ agent, profile, method, machine, ...size }, call) => {
    const home = placeOf(machine, "~");
    const usual = await launcher.programOf(agent, profile, home, { vaultKeys: false });
    const setup = rosters.on(machine).get(agent);
    const { cwd: folder, ...program } = signInProgram(setup, usual, method);
    const cwd = placeOf(machine, folder);
    const input = { signIn: { agent, profile }, name: nameOf(setup), cwd, program, ...size };
    asked.add(keyOf({ machine, agent, profile }));
    return service.call("terminals.start", input, { id: call.id, context: call.context });
  });

  const running = new Map<string, SignIn>();
  const onChange = (change: Change<Terminal>): void => {
    if ("append" in change) return;
    const terminal = "put" in change ? change.put : undefined;
    const id = "put" in change ? change.put.id : change.remove;
    const machine = machineOf(id);
    if (terminal?.signIn && !terminal.ended)
      return void running.set(id, { ...terminal.signIn, machine });
    const signIn = running.get(id) ?? (terminal && endedUnchecked(terminal, machine));
    running.delete(id);
    if (!signIn || (machine !== undefined && !asked.has(keyOf(signIn)))) return;
    check(signIn).catch((error) => service.log.info(`No check: ${messageOf(error)}`));
  };
  service.following.follow(
    "terminals.list",
    "",
    { kind: "sessions" },
    {
      onBatch: ({ changes }) => void (JSON.parse(changes) as Change<Terminal>[]).forEach(onChange),
      onError: (error) => service.log.warn({ err: error }, "Sign-in terminals are not followed"),
    },
  );

  /** For one that ended while this service was down. */
  function endedUnchecked({ signIn, ended }: Terminal, machine?: string): SignIn | undefined {
    const setup = signIn && rosters.on(machine).find(signIn.agent);
    if (!setup || ended?.how !== "exited") return undefined;
    return (profileOf(setup, signIn.profile)?.checkedAt ?? 0) < ended.at
      ? { ...signIn, machine }
      : undefined;
  }
}

function signInProgram(setup: Setup, usual: Program, id: string | undefined): Program {
  const methods = setup.terminalMethods ?? [];
  const [command, ...args] = signInWords(setup, [usual.command, ...usual.args]) ?? [];
  if (command && id === undefined) return { ...usual, command, args };
  const method = methods.find((each) => id === undefined || each.id === id);
  if (method)
    return {
      ...usual,
      args: [...usual.args, ...(method.args ?? [])],
      env: { ...usual.env, ...method.env },
    };
  throw new BosunError(
    "not_found",
    `${nameOf(setup)} has no ${id === undefined ? "sign-in" : `method "${id}"`} for a terminal.`,
    `\`bosun agents sign-in ${named(setup)}\` lists the ways that it has.`,
  );
}
