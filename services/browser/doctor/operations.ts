import { BosunError } from "#contracts/errors.ts";
import type { Service } from "#runtime/service.ts";
import type { Contexts } from "../tabs/contexts.ts";

export function serveDoctor(service: Service, contexts: Contexts): void {
  service.handle("preview.diagnose", async ({ session, path, seen }, { caller }) => {
    const { server } = await service.call("preview.status", { session, lines: 0 });
    if (!server) {
      const hint = caller.kind === "agent" ? "Call preview.start." : "Start it first.";
      throw new BosunError("conflict", "This session has no preview.", hint);
    }
    const [{ probe }, { visit }, { diagnosisOf }] = await Promise.all([
      import("./probe.ts"),
      import("./visit.ts"),
      import("./report.ts"),
    ]);
    const { port, cwd } = server;
    const url = port ? new URL(path ?? server.path, `http://localhost:${port}`) : undefined;
    const [http, page] = url
      ? await Promise.all([probe(service, cwd, url), visit(contexts, cwd, url)])
      : [];
    // Last, as the visit is what makes a dev server compile, and complain.
    const after = await service.call("preview.status", { session, lines: 60 });
    return diagnosisOf({ server: after.server ?? server, logs: after.logs, url, http, page, seen });
  });
}
