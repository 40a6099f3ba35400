import { BosunError } from "#contracts/errors.ts";
import { machineOf } from "#contracts/places.ts";
import { endProcess } from "../conversation/outbox.ts";
import type { Runners } from "../running/runners.ts";

/** Ends an idle session's agent and waits until it is gone, so that only one writes its history. */
export async function endAgent(runners: Runners, session: string): Promise<void> {
  const runner = runners.open(session);
  if (runner.state.turn) {
    throw new BosunError(
      "conflict",
      "A turn is running in this session.",
      "Stop it, or wait for it to end.",
    );
  }
  if (runner.state.process) runner.perform(endProcess);
  const { process, cwd } = await runners.untilEnded(session);
  if (process && machineOf(cwd) !== undefined) {
    const message = `The agent on ${machineOf(cwd)} has not ended yet, as its link is down.`;
    throw new BosunError("link_down", message, "Try again once the link is back.");
  }
}
