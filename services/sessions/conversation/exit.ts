import type { Failure } from "#contracts/items.ts";
import { limits } from "#contracts/limits.ts";
import type { Exit } from "#machine/keeper/protocol.ts";
import { withdrawAsks } from "./asks.ts";
import type { AgentProcess, Step, Turn } from "./state.ts";
import { cancelOpenTools } from "./tools.ts";
import { endTurn } from "./turns.ts";

const resumeHint = "Send a prompt to resume the session.";

/** Another machine's keeper is not trusted to send a sound record. */
export function exitIn(payload: Buffer): Exit {
  try {
    return { cause: "lost", ...JSON.parse(payload.toString()) };
  } catch {
    return { cause: "lost" };
  }
}

/** Folds the end of the agent's process. The next prompt starts another. */
export function foldExit(step: Step, process: AgentProcess, exit: Exit): void {
  const { state } = step;
  const { turn } = state;
  withdrawAsks(step);
  cancelOpenTools(step);
  if (turn && missedTheAgent(turn, process, exit, step.timeline.now)) {
    Object.assign(turn, { sent: false, resent: true });
  } else {
    const interrupted = exit.cause === "lost" || exit.cause === "stopped" || exit.cause === "ended";
    endTurn(step, interrupted ? "interrupted" : "failed", failureOf(exit, process.stderr.trim()));
  }
  state.process = undefined;
  step.news.push({ type: "changed" });
}

/**
 * Whether the prompt was for an agent that had just died, and so can go to the next. Of a keeper that
 * died too, the spool proves that only soon after: a power cut may lose the record of a write.
 */
function missedTheAgent(turn: Turn, process: AgentProcess, exit: Exit, now: number): boolean {
  const { calls, outbox, phase } = process;
  if (turn.resent || turn.cancelledAt !== undefined) return false;
  if (turn.held && phase === "ready") return true;
  const unwritten = outbox.some(({ number }) => calls[number]?.for === "prompt");
  return unwritten && (exit.cause === "exited" || now - turn.beganAt < 20_000);
}

function failureOf({ cause, code, signal, error }: Exit, stderr: string): Failure {
  switch (cause) {
    case "exited": {
      const how = signal ? `was ended by ${signal}` : `exited with status ${code}`;
      return {
        cause: "agent",
        message: `The agent ${how}${stderr ? `: ${stderr}` : "."}`,
        hint: resumeHint,
      };
    }
    case "unstartable":
      return {
        cause: "agent",
        message: `The agent could not be started: ${error}`,
        hint: "Check its command with `bosun agents`.",
      };
    case "overflow": {
      const message = `The agent sent a line longer than the limit of ${limits.agentLine / 2 ** 20} MiB.`;
      return { cause: "agent", message, hint: resumeHint };
    }
    case "lost":
      return {
        cause: "host",
        message: "The keeper that held the agent died, or the computer restarted.",
        hint: resumeHint,
      };
    default:
      return { cause: "host", message: "Bosun was stopped while this turn ran.", hint: resumeHint };
  }
}
