import { PassThrough, Readable } from "node:stream";
import { BosunError } from "#contracts/errors.ts";
import type { TrafficLine } from "#contracts/sessions.ts";
import { RecordKind, type SpoolRecord } from "#machine/keeper/protocol.ts";
import { secretValuesIn } from "#runtime/secrets.ts";
import type { Service } from "#runtime/service.ts";
import { childOf } from "../conversation/advance.ts";
import type { Parts } from "../parts.ts";
import { mask } from "./mask.ts";

const speakers = new Map<number, TrafficLine["from"]>([
  [RecordKind.wrote, "bosun"],
  [RecordKind.stdout, "agent"],
  [RecordKind.stderr, "stderr"],
]);

/** The spool is the recording, so viewing traffic costs nothing until someone looks. */
export function serveTraffic(service: Service, { runners, launcher, machines }: Parts): void {
  service.handleStream("sessions.traffic", async ({ session }) => {
    const { state } = runners.open(session);
    const child = childOf(state);
    const recording = new PassThrough();
    const machine = machines.named(runners.open(session).machine);
    const secrets = secretValuesIn(
      await launcher.variablesOf(state.agent, state.profile, machine.name),
    );
    const keeper = await machine.connectKeeper((records) =>
      recording.write(records.map((record) => linesOf(record, secrets)).join("")),
    );
    if (!keeper && machine.name !== undefined) {
      const message = `The recording is on ${machine.name}, whose link is down.`;
      throw new BosunError("link_down", message, "Try again once it is back.");
    }
    keeper?.send({ do: "read", child });
    void Promise.resolve(keeper?.closed).then(() => recording.end());
    return Readable.from(recording, { objectMode: false });
  });
}

function linesOf({ kind, at, payload }: SpoolRecord, secrets: string[]): string {
  const from = speakers.get(kind);
  if (!from) return "";
  const text = payload.toString("utf8", from === "bosun" ? payload.indexOf(" ") + 1 : 0);
  const lines = text.split("\n").filter((line) => line.trim());
  return lines
    .map(
      (line) =>
        `${JSON.stringify({ at, from, line: mask(line, secrets) } satisfies TrafficLine)}\n`,
    )
    .join("");
}
