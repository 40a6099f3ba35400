import { homedir } from "node:os";
import { resolve } from "node:path";
import { Duplex, PassThrough } from "node:stream";
import type { UseResult } from "#contracts/vault-use.ts";
import { errand } from "../errand.ts";
import { linesOf } from "../lines.ts";
import { type Command, planRun } from "./plan-run.ts";
import { type Order, carryOut, failureOf } from "./run.ts";

/** `cwd` may be relative to `base`, which is the user's home folder by default. */
export const planRunErrand = errand(
  "secrets.plan",
  ({ base = homedir(), ...command }: Command & { base?: string }) =>
    planRun({ ...command, cwd: resolve(base, command.cwd) }),
);

/** What the machine says, a line each: that all is as it was reviewed, and then how it ended. */
export type RunNews = { ready: true } | { result: UseResult };

/**
 * The vault answers `ready` with a line of the values, and any further line stops the program, as
 * the end of the stream does. A call is sent again after a cut and a stream never is, so the
 * secrets travel in the stream.
 */
export const runErrand = errand("secrets.carryOut", async (order: Order) => {
  const received = new PassThrough();
  const stream = new Duplex({
    read() {},
    write: (bytes, _encoding, done) => void received.write(bytes, done),
  });
  stream.once("close", () => received.end());
  const lines = linesOf(received);
  const say = (news: RunNews): void => void stream.push(`${JSON.stringify(news)}\n`);

  const stop = new AbortController();
  const release = async (): Promise<string[] | undefined> => {
    say({ ready: true });
    const line = await lines.next();
    void lines.next().finally(() => stop.abort());
    return line.done ? undefined : JSON.parse(line.value);
  };
  void carryOut(order, release, stop.signal)
    .catch(failureOf)
    .then((result) => {
      say({ result });
      stream.push(null);
    });
  return stream;
});

export const secretErrands = [planRunErrand, runErrand];
