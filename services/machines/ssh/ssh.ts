import { homedir } from "node:os";
import { resolve as resolvePath } from "node:path";
import type { ClientChannel } from "ssh2";
import type { SshRoute } from "#contracts/machines.ts";
import { type Environment, expandHome } from "#machine/find.ts";
import { type Ending, runProgram } from "#machine/run.ts";
import type { Collection } from "#runtime/store/collection.ts";
import { type Door, type FarProgram, type Passed, StepError } from "../reach/door.ts";
import { readConfigs } from "./config.ts";
import { type Connection, handshake } from "./handshake.ts";
import { type Hop, hopsTo } from "./hops.ts";
import type { KeyText } from "./identities.ts";
import type { Ask } from "./questions.ts";
import { configCommand, dial } from "./transport.ts";
import { Trust, type TrustedKey } from "./trust.ts";

export interface SshParts {
  machine: string;
  environment: Environment;
  trusted: Collection<TrustedKey>;
  remembered: Map<string, string>;
  ask: Ask;
  vaultKey(resource: string): Promise<KeyText>;
  passed: Passed;
}

export async function openSsh(route: SshRoute, parts: SshParts): Promise<Door> {
  const { environment } = parts;
  const exec = async (line: string): Promise<boolean> =>
    (await runProgram(configCommand(line, environment), { seconds: 10 })).code === 0;
  const hops = await hopsTo(route, { files: await readConfigs(), exec, environment });

  const connections: Connection[] = [];
  const close = (): void => connections.toReversed().forEach((each) => each.close());
  try {
    for (const hop of hops) {
      const last = hop === hops.at(-1);
      // The key, the fingerprint and the steps are those of the machine, not of a jump host.
      const own = last ? parts : { ...parts, passed() {} };
      connections.push(await connectHop(hop, connections.at(-1), last ? route : {}, own));
    }
  } catch (error) {
    close();
    throw error;
  }
  const closed = Promise.race(connections.map((each) => each.closed)).then((why) => {
    close();
    return `The SSH connection ended: ${why}.`;
  });
  const { client } = connections.at(-1) as Connection;
  const start = (words: string[]): Promise<FarProgram> =>
    new Promise<FarProgram>((resolve, reject) => {
      void closed.then((why) => reject(new Error(why)));
      client.exec(words.join(" "), (error, channel) =>
        error ? reject(error) : resolve(programOf(channel)),
      );
    }).catch((error: Error) => {
      throw new StepError("shell", { detail: `No command could be started. ${error.message}` });
    });
  return { closed, close, start };
}

async function connectHop(
  hop: Hop,
  through: Connection | undefined,
  { identity, vaultKey, hostKey }: Pick<SshRoute, "identity" | "vaultKey" | "hostKey">,
  { machine, environment, trusted, remembered, ask, passed, ...parts }: SshParts,
): Promise<Connection> {
  const trust = new Trust(hop, trusted, { machine, pinned: hostKey?.replace(/=$/, ""), ask });
  await trust.load();
  const file = identity && resolvePath(homedir(), expandHome(identity));
  const chosen = vaultKey ? await parts.vaultKey(vaultKey) : file;
  for (;;) {
    const socket = await dial(hop, through?.client, environment);
    const outcome = await handshake(socket, trust, { hop, chosen, ask, remembered }, passed);
    if ("client" in outcome) return outcome;
    await trust.reconsider(outcome.shown);
  }
}

function programOf(channel: ClientChannel): FarProgram {
  // A write after its end fails, and its ending says why.
  channel.on("error", () => {});
  const ended = new Promise<Ending>((resolve) => {
    channel.once("close", (code?: number | null, signal?: string) => {
      if (typeof code === "number") resolve({ code, summary: `exited with status ${code}` });
      else resolve({ code: null, summary: signal ? `was ended by ${signal}` : "was cut off" });
    });
  });
  const end = (): void => void channel.destroy().resume();
  return { stdin: channel, stdout: channel, stderr: channel.stderr, ended, end };
}
