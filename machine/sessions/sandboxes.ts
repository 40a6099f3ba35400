import { realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { Duplex } from "node:stream";
import { errand } from "../errand.ts";
import { fromHome, realFolder } from "../files.ts";
import type { Program } from "../keeper/protocol.ts";
import { stateOf } from "../sandbox/agent-state.ts";
import { clearFillers, watchGuards } from "../sandbox/guards.ts";
import { type Needs, checkGrantable } from "../sandbox/plan.ts";
import {
  type Sandbox,
  confine,
  removeSandbox,
  requireSandbox,
  sweepSandboxes,
} from "../sandbox/sandbox.ts";
import { signInFilesIn } from "../sandbox/sign-ins.ts";
import { tellKeeper } from "./spools.ts";

/** `kind` is the agent's id in the catalog, by which its own folders are known. */
export type AgentNeeds = Omit<Needs, "writable" | "settings"> & { kind: string };

/** They outlast the link, by the sandbox's folder. */
const watches = new Map<string, AbortController>();

/** Gives the name of the system's sandbox, having tried it, and the folder if one is given. */
export const trySandbox = errand<{ sockets: boolean; folder?: string }, string>(
  "sessions.trySandbox",
  async ({ sockets, folder }, { home }) => {
    const name = await requireSandbox(home, sockets);
    if (folder !== undefined) await checkGrantable(folder, home);
    return name;
  },
);

/** Gives the real path of a folder that a confined agent may be let into, or of a sign-in to lend it. */
export const findGrantable = errand<string, string>(
  "sessions.findGrantable",
  async (named, { home }) => {
    const real = await realpath(fromHome(named)).catch(() => undefined);
    const signIn = (await signInFilesIn(homedir())).find(({ path }) => path === real);
    const folder = signIn?.path ?? (await realFolder(named));
    await checkGrantable(folder, home);
    return folder;
  },
);

export const confineAgent = errand<
  { program: Program; needs: AgentNeeds },
  Sandbox & { program: Program }
>("sessions.confineAgent", ({ program, needs: { kind, ...needs } }, { home }) =>
  confine(program, { ...stateOf(kind, program), ...needs }, home),
);

/** Ends the agent if a guard goes, even while nobody listens, and writes that guard's path. */
export const guardSandbox = errand<Sandbox & { child: string }, Duplex>(
  "sessions.guardSandbox",
  async ({ folder, guards, child }, { home }) => {
    const news = new Duplex({ read: () => {}, write: (_bytes, _encoding, done) => done() });
    const stop = new AbortController();
    watches.get(folder)?.abort();
    watches.set(folder, stop);
    stop.signal.addEventListener("abort", () => news.end().push(null));
    const onLost = async (path: string): Promise<void> => {
      if (stop.signal.aborted) return;
      news.push(path);
      stop.abort();
      await tellKeeper(home.keeper, () => [{ do: "end", child }]);
    };
    watchGuards(guards, (path) => void onLost(path), stop.signal);
    return news;
  },
);

export const releaseSandbox = errand<{ sandbox: Sandbox; others: Sandbox[] }, null>(
  "sessions.releaseSandbox",
  async ({ sandbox: { folder, guards }, others }, { home }) => {
    watches.get(folder)?.abort();
    watches.delete(folder);
    const needed = new Set(others.flatMap((other) => other.guards.map(({ path }) => path)));
    await clearFillers(guards.filter(({ path }) => !needed.has(path)));
    await removeSandbox(folder);
    await sweepSandboxes(
      home,
      others.map((other) => other.folder),
    );
    return null;
  },
);
