import { setTimeout as sleep } from "node:timers/promises";
import { BosunError } from "#contracts/errors.ts";
import { findHome } from "#runtime/home.ts";
import { readStatus } from "#supervisor/status.ts";
import { say } from "../output.ts";
import { connect } from "./connect.ts";

/** Longer than agents take to end. A host that hangs must still be stopped. */
const patienceMilliseconds = 20_000;

/** Only a running host can reach the agents on other machines, so this comes before it is stopped. */
export async function stopAgentsElsewhere(): Promise<void> {
  if (readStatus(findHome()).state !== "running") return;
  const noAnswer = new BosunError("failed", "Bosun does not answer.");
  const reply = await Promise.race([
    connect(() => noAnswer)
      .call("sessions.stopElsewhere", {})
      .catch(() => undefined),
    sleep(patienceMilliseconds, undefined, { ref: false }),
  ]);
  if (!reply) return say("Bosun did not answer, so any agents on other machines work on.");
  for (const { session, machine } of reply.unreached)
    say(
      `${machine} cannot be reached, so the agent of ${session} works on. It is ended when Bosun next reaches it.`,
    );
}
