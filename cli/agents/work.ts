import type { Agent } from "#contracts/agents.ts";
import { BosunError } from "#contracts/errors.ts";
import { connect } from "../host/connect.ts";
import { say, write } from "../output.ts";

const livenessMilliseconds = 2000;

/** Shows an agent's work on stderr, and returns its row or throws its failure. Ctrl-C cancels. */
export async function followWork({ id, machine }: Agent): Promise<Agent> {
  const feeds = (await import("../host/feeds.ts")).openFeeds();
  const progress = new ProgressLine();
  let liveness: NodeJS.Timeout | undefined;
  try {
    return await new Promise<Agent>((resolve, reject) => {
      liveness = setInterval(() => void requireHost().catch(reject), livenessMilliseconds);
      process.once("SIGINT", () => void cancel(id, machine).catch(reject));
      feeds.follow(machine === undefined ? "agents.list" : "agents.onMachine", {
        scope: machine,
        onError: reject,
        onBatch({ changes }) {
          for (const change of changes) {
            if (!("put" in change) || change.put.id !== id) continue;
            const { work } = change.put;
            if (!work) resolve(change.put);
            else if (work.state === "failed") reject(new BosunError("failed", work.message));
            else progress.show(work.message);
          }
        },
      });
    });
  } finally {
    clearInterval(liveness);
    progress.clear();
    feeds.close();
  }
}

/** A feed would wait for ever for a host that was stopped. */
async function requireHost(): Promise<void> {
  connect();
}

async function cancel(agent: string, machine: string | undefined): Promise<void> {
  await connect().call("agents.cancel", { agent, machine });
}

/** One line that is rewritten on a terminal. Elsewhere, a new line now and then. */
class ProgressLine {
  #shownAt = -Infinity;

  show(message: string): void {
    if (process.stderr.isTTY) {
      this.clear();
      write(process.stderr, message.slice(0, (process.stderr.columns || 80) - 1));
    } else if (performance.now() - this.#shownAt > 5000) {
      this.#shownAt = performance.now();
      say(message);
    }
  }

  clear(): void {
    if (!process.stderr.isTTY) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  }
}
