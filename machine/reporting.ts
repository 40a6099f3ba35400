import { Duplex, addAbortSignal } from "node:stream";
import { BosunError, type ErrorBody, messageOf } from "#contracts/errors.ts";
import { type Here, type StreamErrand, errand } from "./errand.ts";
import { linesOf } from "./lines.ts";
import type { Machine } from "./machines.ts";

export interface Watching {
  report(message: string): void;
  /** Aborts when the work is no longer wanted. Over there, that includes a link that is cut. */
  signal: AbortSignal;
}

/** Long work that tells of its progress, and stops when nobody listens. It is never sent twice. */
export interface ReportingErrand<Input, Output> extends StreamErrand<Input> {
  work(input: Input, here: Here, watching: Watching): Promise<Output>;
}

type Line<Output> = { report: string } | { error: ErrorBody } | { output: Output };

export function reportingErrand<Input, Output>(
  name: string,
  work: ReportingErrand<Input, Output>["work"],
): ReportingErrand<Input, Output> {
  const streaming = errand(name, async (input: Input, here) => {
    const stop = new AbortController();
    const stream = new Duplex({ read() {}, write: (_bytes, _encoding, done) => done() });
    stream.once("close", () => stop.abort());
    const send = (line: Line<Output>): void => void stream.push(`${JSON.stringify(line)}\n`);
    void work(input, here, { report: (report) => send({ report }), signal: stop.signal })
      .then(
        (output) => send({ output }),
        (error: unknown) => {
          const known = error instanceof BosunError ? error.toJSON() : undefined;
          send({ error: known ?? { code: "failed", message: messageOf(error) } });
        },
      )
      .finally(() => stream.push(null));
    return stream;
  });
  return { ...streaming, work };
}

/** Rejects as `link_down` if the link is cut before the outcome has come. */
export async function perform<Input, Output>(
  machine: Machine,
  job: ReportingErrand<Input, Output>,
  input: Input,
  { report, signal }: Watching,
): Promise<Output> {
  signal.throwIfAborted();
  const stream = addAbortSignal(signal, await machine.open(job, input));
  try {
    for await (const text of linesOf(stream)) {
      const line = JSON.parse(text) as Line<Output>;
      if ("error" in line) throw BosunError.from(line.error);
      if (!("report" in line)) return line.output;
      report(String(line.report));
    }
  } catch (error) {
    if (error instanceof BosunError && error.code !== "link_down") throw error;
  }
  signal.throwIfAborted();
  throw new BosunError("link_down", `The link to ${machine.name} was lost.`);
}
