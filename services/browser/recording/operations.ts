import { z } from "zod";
import { AttemptEvent } from "#contracts/attempts.ts";
import { BosunError } from "#contracts/errors.ts";
import { recordingLimits } from "#contracts/recording-limits.ts";
import type { Service } from "#runtime/service.ts";
import { ownerOf } from "../tabs/contexts.ts";
import { type Evidence, faultsOf, sha256 } from "./chain.ts";
import type { Side } from "./compare.ts";
import { readExport, writeExport } from "./files.ts";
import type { Recorder } from "./recorder.ts";

function readEvidence(text: string): Evidence {
  const events = z.array(AttemptEvent).max(4 * recordingLimits.steps);
  return readExport("bosun-attempt", z.object({ events, seal: z.string().optional() }), text);
}

export function serveAttempts(service: Service, recorder: Recorder): void {
  const { attempts } = recorder;
  service.feeds.serve("attempts.list", attempts.rows);

  service.handle("attempts.list", ({ session, limit }) =>
    attempts.rows
      .all()
      .filter((attempt) => session === undefined || attempt.session === session)
      .toReversed()
      .slice(0, limit),
  );

  service.handle("attempts.get", ({ attempt: id, session }) => {
    const attempt = attempts.require(id, session);
    const evidence = attempts.evidenceOf(attempt);
    return { ...attempt, ...evidence, faults: faultsOf(evidence, attempts.sealOf) };
  });

  service.handle("attempts.finish", ({ attempt: given, session, name }, call) => {
    const id = given ?? recorder.attemptOf(ownerOf(call.caller, session).id);
    if (id === undefined) {
      const hint = "One begins with your next action in the browser.";
      throw new BosunError("not_found", "No attempt of yours is being recorded.", hint);
    }
    const attempt = attempts.require(id, session);
    if (attempt.state !== "recording") return attempt;
    return call.commit(() => recorder.finish(attempt.owner, name) ?? attempt);
  });

  service.handle("attempts.export", ({ attempt: id, session }) => {
    const attempt = attempts.require(id, session);
    const text = writeExport("bosun-attempt", attempts.evidenceOf(attempt));
    return { text, bytes: Buffer.byteLength(text), sha256: sha256(text) };
  });

  service.handle("attempts.compare", async ({ baseline, candidate, session, foreign }) => {
    const sideOf = (given: typeof baseline): Side => {
      const isStored = typeof given === "string";
      const evidence = isStored
        ? attempts.evidenceOf(attempts.require(given, session))
        : readEvidence(given.file);
      const sealOf = isStored || !foreign ? attempts.sealOf : undefined;
      return { events: evidence.events, faults: faultsOf(evidence, sealOf) };
    };
    const { compare } = await import("./compare.ts");
    return compare(sideOf(baseline), sideOf(candidate));
  });

  service.handle("attempts.delete", ({ attempt: id }, call) => {
    if (attempts.require(id).state === "recording")
      throw new BosunError("conflict", "That attempt is being recorded.", "Finish it first.");
    return call.commit(() => {
      attempts.remove(id);
      return {};
    });
  });
}
