import type { TerminalCommand } from "#contracts/continuity.ts";
import { pathOf } from "#contracts/places.ts";
import { quoteOn } from "../agents/quote-on.ts";
import { type Installation, movedBy } from "./installation.ts";

/** The agent chose the id, so it must not be able to pass for an option. */
const plainId = /^\w[\w.-]*$/;

/** How to resume a session in the agent's own command line, where that is known. */
export function terminalCommandOf(
  installation: Installation,
  agentSession: string,
  place: string,
): TerminalCommand | undefined {
  const { program, entry, known, platform, machine } = installation;
  if (!entry || !known || !plainId.test(agentSession)) return undefined;
  const usual = entry.commands[0].slice(1);
  const companion = entry.companion && program.env[entry.companion.variable];
  const start = companion
    ? [companion]
    : [program.command, ...program.args.filter((word) => !usual.includes(word))];
  const command = [...start, ...known.resume(agentSession)];

  const cwd = pathOf(place);
  const variables = movedBy(installation);
  const moved = Object.entries(variables);
  const quoted = (word: string): string => quoteOn(platform, word);
  const words = command.map(quoted).join(" ");
  const line =
    platform === "win32"
      ? [`cd /d ${quoted(cwd)}`, ...moved.map((pair) => `set "${pair.join("=")}"`), words].join(
          " && ",
        )
      : [
          `cd ${quoted(cwd)} &&`,
          ...moved.map(([name, value]) => `${name}=${quoted(value)}`),
          words,
        ].join(" ");
  return { machine: machine.name, cwd, command, variables, line };
}
