import { BosunError } from "#contracts/errors.ts";
import type { Asset } from "#contracts/inspection.ts";
import { pathOf } from "#contracts/places.ts";
import { type FoundFile, describeFiles, readFile } from "#machine/sessions/media.ts";
import type { Service } from "#runtime/service.ts";
import type { Parts } from "../../parts.ts";
import { mediaPathsOf, mediaTypeOf } from "./media.ts";
import { Overviews } from "./overviews.ts";

type MediaFile = FoundFile & { type: string };

export function serveOverview(service: Service, parts: Parts): void {
  const { records, runners, machines } = parts;
  const overviews = new Overviews(parts);

  /** A link that is named like an image must not hand over whatever else it leads to. */
  async function mediaFiles(cwd: string, names: string[]): Promise<(MediaFile | undefined)[]> {
    if (names.length === 0) return [];
    const files = await machines.of(cwd).run(describeFiles, { cwd: pathOf(cwd), names });
    return files.map((file) => {
      const type = file && mediaTypeOf(file.path);
      return file && type ? { ...file, type } : undefined;
    });
  }

  async function mediaIn(cwd: string, reported: Map<string, number>): Promise<Asset[]> {
    const assets = new Map<string, Asset>();
    const files = await mediaFiles(cwd, [...reported.keys()]);
    for (const [index, [id, position]] of [...reported].entries()) {
      const file = files[index];
      if (!file || (assets.get(file.path)?.position ?? 0) > position) continue;
      const { path, name, type, size, changedAt } = file;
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
    const [file] = await mediaFiles(cwd, reported ? [path] : []);
    if (file) {
      const bytes = await machines.of(cwd).open(readFile, { cwd: pathOf(cwd), named: file.path });
      return bytes.end();
    }
    throw new BosunError(
      "not_found",
      `Item ${position} reported no image or video ${path} that is in the session's folder.`,
      "`sessions.assets` lists those that there are.",
    );
  });
}
