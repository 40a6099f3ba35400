import type { Service } from "#runtime/service.ts";
import type { Parts } from "../../parts.ts";
import { Transcripts } from "./transcripts.ts";

export function serveTranscripts(service: Service, parts: Parts): void {
  const { records, runners } = parts;
  const transcripts = new Transcripts(parts);
  runners.onSaved(() => transcripts.updateSoon());
  transcripts.updateSoon();

  service.feeds.serve("transcripts.list", transcripts.kept);
  service.handle("transcripts.list", () => transcripts.kept.all());

  service.handle("transcripts.start", ({ session, folder }) => {
    runners.flush(session);
    return transcripts.start(records.require(session), folder);
  });

  service.handle("transcripts.stop", async ({ session }) => {
    if (!transcripts.kept.get(session)) records.require(session);
    runners.flush(session);
    await transcripts.stop(session);
    return {};
  });
}
