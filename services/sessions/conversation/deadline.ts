import { isSettingOption } from "./options.ts";
import { endProcess } from "./outbox.ts";
import { enqueue } from "./queue.ts";
import { failToStart } from "./replies.ts";
import type { Conversation, Step } from "./state.ts";

/** With the keeper's two seconds of grace, Stop takes under ten seconds however deaf the agent. */
const cancelMilliseconds = 5000;
const startMinutes = 3;
const minute = 60_000;

export interface Deadline {
  at: number;
  act(step: Step): void;
}

/**
 * What must happen next if nothing else does. A turn that is running has no deadline, and an agent
 * is blamed only for its silence since Bosun has been able to hear it, if it is able now.
 */
export function deadlineOf(
  state: Conversation,
  idleMinutes: number,
  audibleSince: number | undefined,
): Deadline | undefined {
  const silence =
    audibleSince === undefined ? undefined : silenceDeadlineOf(state, idleMinutes, audibleSince);
  const { continueAt: at } = state;
  if (at === undefined || (silence && silence.at < at)) return silence;
  return {
    at,
    act: (step) => enqueue(step, { text: "Continue from where you stopped.", attachments: [] }),
  };
}

function silenceDeadlineOf(
  state: Conversation,
  idleMinutes: number,
  audibleSince: number,
): Deadline | undefined {
  const { turn, process } = state;
  const heardAt = Math.max(state.heardAt, audibleSince);
  if (!process || process.phase === "ending" || turn?.cancelWrite !== undefined) return undefined;
  if (turn?.cancelledAt !== undefined)
    return { at: Math.max(turn.cancelledAt, audibleSince) + cancelMilliseconds, act: endProcess };
  if (turn?.sent || turn?.held || process.asks.length + process.questions.length > 0)
    return undefined;
  if (process.phase === "ready" && !isSettingOption(process))
    return { at: heardAt + idleMinutes * minute, act: endProcess };

  const message = `The agent did not finish starting, and was silent for ${startMinutes} minutes.`;
  const hint = "See the session's log, and check that the command speaks ACP.";
  return {
    at: heardAt + startMinutes * minute,
    act: (step) => failToStart(step, { cause: "agent", message, hint }),
  };
}
