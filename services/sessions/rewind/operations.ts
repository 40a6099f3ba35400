import type { TurnReport } from "#contracts/checkpoints.ts";
import { BosunError } from "#contracts/errors.ts";
import { machineOf } from "#contracts/places.ts";
import type { Service } from "#runtime/service.ts";
import { addNotice } from "../conversation/updates.ts";
import { isActive } from "../conversation/views.ts";
import type { Parts } from "../parts.ts";
import { busySessions, checkpointTurns } from "./around-turns.ts";
import { reportOf } from "./report.ts";

export function serveRewind(service: Service, parts: Parts): void {
  const { runners, records } = parts;
  checkpointTurns(service, parts);

  /** Refuses while the session's own turn runs, and says what the other sessions are doing. */
  async function situationOf(
    session: string,
  ): Promise<{ running: string[]; reports: TurnReport[] }> {
    records.require(session);
    const state = await runners.untilSettled(session);
    if (state.linkDown && isActive(state)) {
      const message = `The link to ${machineOf(state.cwd)} is down.`;
      throw new BosunError("link_down", message, "Rewind once it is back.");
    }
    if (state.turn || state.unsettled || state.queue.length > 0) {
      const hint = "Stop it, or wait for it to end.";
      throw new BosunError("conflict", "Files cannot be rewound while a turn runs.", hint);
    }
    runners.flushAll();
    const busy = busySessions(parts, state.cwd);
    const reports = busy.flatMap((each) =>
      each.turn ? reportOf(parts, each, each.turn.number) : [],
    );
    return { running: busy.map(({ id }) => id), reports };
  }

  service.handle("checkpoints.take", ({ session, label }, { id, context }) => {
    const { cwd } = runners.open(session).state;
    const running = busySessions(parts, cwd).map((each) => each.id);
    return service.call("journal.take", { session, cwd, label, running }, { id, context });
  });

  service.handle("rewind.preview", async (input, { context }) => {
    const situation = await situationOf(input.session);
    return service.call("journal.preview", { ...input, ...situation }, { context });
  });

  service.handle("rewind.apply", async (input, call) => {
    const { id, context } = call;
    const situation = await situationOf(input.session);
    const result = await service.call("journal.apply", { ...input, ...situation }, { id, context });
    if (result.changed.length === 0) return result;
    const level = result.left.length > 0 ? "warning" : "info";
    return call.commit(() => {
      runners.open(input.session).perform((step) => addNotice(step, level, result.summary));
      return result;
    });
  });
}
