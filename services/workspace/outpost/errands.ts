import type { Duplex } from "node:stream";
import { BosunError } from "#contracts/errors.ts";
import type { Terminal } from "#contracts/terminals.ts";
import type { Here } from "#machine/errand.ts";
import { errands } from "#machine/errands.ts";
import { errandCall, errandStreamCall } from "#machine/outpost/protocol.ts";
import { checkAccess } from "#runtime/access.ts";
import type { Call, Service } from "#runtime/service.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Parts } from "../parts.ts";

export function serveErrands(service: Service, { shell, worktrees }: Parts): void {
  const terminals = new Collection<Terminal>(service.store, "terminals");
  const workspace: Here["workspace"] = {
    variablesOf: async (folder) => worktrees.variablesOf(folder),
    terminalsOf: async (session) =>
      terminals.all().flatMap((terminal) => (terminal.session === session ? terminal.id : [])),
  };
  const here: Here = { home: service.home, log: service.log, shell, workspace };
  const run = (order: unknown, call: Call): Promise<unknown> => {
    const { name, input } = order as { name: string; input: never };
    // The gateway's clients have operations, and no errands.
    checkAccess(name, [call.from], call.caller);
    const errand = errands.find((each) => each.name === name);
    if (!errand)
      throw new BosunError("internal", `The errand ${name} is not in the list of errands.`);
    return errand.run(input, here);
  };
  service.dispatcher.handle(errandCall, async (order, call) => ({
    output: await run(order, call),
  }));
  service.dispatcher.handle(errandStreamCall, async (order, call) => {
    service.streams.accept(call, (await run(order, call)) as Duplex);
    return {};
  });
}
