import { BosunError } from "#contracts/errors.ts";
import type { Asset } from "#contracts/inspection.ts";
import { pathOf } from "#contracts/places.ts";
import { mediaTypeOf } from "#machine/sessions/media-types.ts";
import { describeMedia, readMedia } from "#machine/sessions/media.ts";
import type { Service } from "#runtime/service.ts";
import type { Parts } from "../../parts.ts";
import { mediaPathsOf } from "./media.ts";
import { Overviews } from "./overviews.ts";

export function serveOverview(service: Service, parts: Parts): void {
  const { records, runners, machines } = parts;
  const overviews = new Overviews(parts);

  async function mediaIn(cwd: string, reported: Map<string, number>): Promise<Asset[]> {
    if (reported.size === 0) return [];
    const assets = new Map<string, Asset>();
    const names = [...reported.keys()];
    const files = await machines.of(cwd).run(describeMedia, { cwd: pathOf(cwd), names });
    for (const [index, [id, position]] of [...reported].entries()) {
      const file = files[index];
      // Another machine's word is not taken for what a browser is to show.
      const type = file && mediaTypeOf(file.path);
      if (!file || !type || (assets.get(file.path)?.position ?? 0) > position) continue;
      const { path, name, size, changedAt } = file;
      assets.set(path, { origin: "folder", id, name, position, type, size, changedAt });
    }
    return [...assets.values()];
  }

  service.handle("sessions.plan", async ({ session }) => {
    const position = (await overviews.of(session)).latestPlan();
    return { plan: records.itemsOf(session).at(position) };
  });

  service.handle("sessions.usage", async ({ session }) => (await overviews.of(session)).usage());

  service.handle("sessions.tools", async ({ session }) => (await overviews.of(session)).tools());

  service.handle("sessions.assets", async ({ session }) => {
    const { cwd } = records.require(session);
    const overview = await overviews.of(session);
    const assets = [...overview.attachments(), ...(await mediaIn(cwd, overview.reportedPaths()))];
    return assets.sort((first, second) => second.position - first.position);
  });

  service.handleStream("sessions.media", async ({ session, position, path }) => {
    const { cwd } = records.require(session);
    runners.flush(session);
    const item = records.itemsOf(session).at(position);
    const reported = item?.kind === "tool" && mediaPathsOf(item).includes(path);
    if (reported)
      return (await machines.of(cwd).open(readMedia, { cwd: pathOf(cwd), named: path })).end();
    throw new BosunError(
      "not_found",
      `Item ${position} reported no image or video ${path} that is in the session's folder.`,
      "`sessions.assets` lists those that there are.",
    );
  });
}
