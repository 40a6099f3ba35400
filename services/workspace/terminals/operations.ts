import { EventEmitter } from "node:events";
import { basename } from "node:path";
import type { Asker } from "#contracts/activity.ts";
import { BosunError } from "#contracts/errors.ts";
import { terminalLimits } from "#contracts/terminal-messages.ts";
import type { Terminal } from "#contracts/terminals.ts";
import { recordExit, recordStart } from "#machine/activity/record.ts";
import { type Order, childPrefix } from "#machine/terminal/protocol.ts";
import { HeldTerminals, userShell } from "#machine/terminal/terminals.ts";
import { newId } from "#runtime/ids.ts";
import type { Service } from "#runtime/service.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Parts } from "../parts.ts";

interface Opening extends Order, Pick<Terminal, "id" | "session" | "signIn">, Pick<Asker, "by"> {
  name?: string;
}

/** For the features that run a program in a terminal. */
export interface Terminals {
  rows: Collection<Terminal>;
  held: HeldTerminals;
  /** One that was closed has no `ended`. */
  events: EventEmitter<{ ended: [terminal: string, ended: Terminal["ended"]] }>;
  start(opening: Opening): Promise<void>;
  close(terminal: string): Promise<void>;
}

export function serveTerminals(service: Service, { shell, worktrees }: Parts): Terminals {
  const events: Terminals["events"] = new EventEmitter();
  const terminals = new Collection<Terminal>(service.store, "terminals");
  const held = new HeldTerminals(service.home.keeper);
  const ofSession = (session: string | undefined): Terminal[] =>
    terminals.all().filter((terminal) => terminal.session === session);

  for (const { id, ended } of terminals.all()) if (!ended || ended.how === "exited") void watch(id);
  const swept = closeUnrecorded();

  service.feeds.serve("terminals.list", terminals);
  service.handle("terminals.list", ({ session }) =>
    session ? ofSession(session) : terminals.all(),
  );

  service.handle("terminals.start", async (input, call) => {
    const { session, signIn, name, cwd, columns, rows } = input;
    const program = input.program
      ? { ...input.program, cwd }
      : userShell(cwd, {
          ...(await shell.surroundings()).environment,
          ...worktrees.variablesOf(cwd),
        });
    const size = { columns, rows };
    const terminal = await start({ id: newId(), session, signIn, name, program, size, by: "user" });
    return call.commit(() => {
      terminals.put(terminal);
      return terminal;
    });
  });

  service.handleStream(
    "terminals.attach",
    async ({ terminal }) => (await held.dial(find(terminal).id)) ?? noScreen(),
  );

  service.handle("terminals.text", async ({ terminal, lines }) => ({
    text: (await held.text(find(terminal).id, lines)) ?? noScreen(),
  }));

  service.handle("terminals.close", async ({ terminal }, call) => {
    await close(terminal);
    return call.commit(() => {
      terminals.remove(terminal);
      return {};
    });
  });

  return {
    rows: terminals,
    held,
    events,
    start: async (opening) => terminals.put(await start(opening)),
    close: (id) => close(id).then(() => terminals.remove(id)),
  };

  async function start(opening: Opening): Promise<Terminal> {
    const { id, session, signIn, program, size, by } = opening;
    if (ofSession(session).length >= terminalLimits.terminals) {
      const message = `${terminalLimits.terminals} terminals are open here, which is the limit.`;
      throw new BosunError("conflict", message, "Close one first. `bosun terminals` lists them.");
    }
    await swept;
    const pid = await held.start(id, { program, size });
    const name = unusedName(opening.name ?? basename(program.command, ".exe"), ofSession(session));
    recordStart(childPrefix + id, "terminal", program, { by, session });
    void watch(id);
    return { id, name, session, signIn, cwd: program.cwd, pid, startedAt: Date.now() };
  }

  async function close(id: string): Promise<void> {
    await held.close(find(id).id);
    recordExit(childPrefix + id, { cause: "ended" });
    events.emit("ended", id, undefined);
  }

  function find(id: string): Terminal {
    const terminal = terminals.get(id);
    if (terminal) return terminal;
    throw new BosunError(
      "not_found",
      `There is no terminal ${id}.`,
      "`bosun terminals` lists them.",
    );
  }

  function watch(id: string): Promise<void> {
    return held.watch(id, (ended) => {
      const terminal = terminals.get(id);
      if (terminal) terminals.put({ ...terminal, ended: { ...terminal.ended, ...ended } });
      recordExit(childPrefix + id, { ...ended, cause: ended.how }, ended.at);
      events.emit("ended", id, ended);
    });
  }

  /** A crash between starting one and recording it leaves a shell that nobody could see. */
  async function closeUnrecorded(): Promise<void> {
    const ids = (await held.ids()).filter((id) => !terminals.get(id));
    await Promise.allSettled(ids.map((id) => held.close(id)));
  }
}

function noScreen(): never {
  const message = "This terminal ended when Bosun stopped or crashed, and its screen is gone.";
  throw new BosunError("conflict", message, "Close it, and open another.");
}

function unusedName(base: string, others: Terminal[]): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? base : `${base} ${number}`;
    if (others.every((other) => other.name !== name)) return name;
  }
}
