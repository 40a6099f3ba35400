import { pathOf } from "#contracts/places.ts";
import { Jobs } from "#machine/jobs.ts";
import { cancelCommandLine, runCommandLine } from "#machine/sessions/command-line.ts";
import type { Service } from "#runtime/service.ts";
import type { Parts } from "../parts.ts";
import { serveEnhancement } from "./enhance/operations.ts";
import { pastPrompts } from "./history.ts";
import { serveInstructions } from "./instructions.ts";
import { serveSettings } from "./settings.ts";
import { transcribe } from "./transcription.ts";

export function serveComposer(service: Service, parts: Parts): void {
  const settings = serveSettings(service, parts.launcher);
  const jobs = new Jobs(service.store);
  void jobs.endRunning();
  service.onStop(() => jobs.endRunning());

  serveInstructions(service);
  serveEnhancement(service, parts, settings, jobs);

  service.handle("composer.history", ({ text, limit }) => pastPrompts(parts.records, text, limit));

  service.handle("composer.run", async ({ cwd, command, seconds, job }, call) => {
    const folder = await parts.realPlace(cwd);
    const { variables } = await service.call("worktrees.find", { cwd: folder });
    const machine = parts.machines.of(folder);
    return jobs.perform(job ?? call.id, ({ run, signal }) => {
      // Behind a cut link it runs out its time.
      signal.addEventListener("abort", () => machine.run(cancelCommandLine, run).catch(() => {}));
      const order = { line: command, cwd: pathOf(folder), variables, seconds, run };
      return machine.run(runCommandLine, order);
    });
  });

  service.handle("composer.cancel", async ({ job }) => {
    await jobs.cancel(job);
    return {};
  });

  service.handleUpload("composer.transcribe", (input, bytes) =>
    transcribe(settings.values, input, bytes),
  );
}
