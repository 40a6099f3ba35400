import { once } from "node:events";
import { open } from "node:fs/promises";
import { BosunError } from "#contracts/errors.ts";
import type { Parts } from "../parts.ts";
import { isOpen } from "./downloads.ts";

const waitMilliseconds = 20_000;

export function serveDownloads({ service, lock, downloads, news }: Parts): void {
  service.handle("browsing.downloads", () => {
    lock.pass();
    return downloads.rows.all();
  });

  service.handle("browsing.awaitDownload", async ({ id }) => {
    lock.pass();
    const signal = AbortSignal.timeout(waitMilliseconds);
    while (isOpen(downloads.require(id)) && !signal.aborted)
      await once(news, "downloads", { signal }).catch(() => {});
    lock.pass();
    return downloads.require(id);
  });

  service.handle("browsing.dropDownload", ({ id }, call) => {
    lock.pass();
    downloads.require(id);
    return call.commit(() => (downloads.drop(id), {}));
  });

  service.handleStream("browsing.file", async ({ id }) => {
    lock.pass();
    const { path, state } = downloads.require(id);
    if (!path) throw new BosunError("conflict", `That download is ${state}, and has no file.`);
    const file = await open(path).catch(() => {
      throw new BosunError("not_found", `${path} has been moved or deleted.`);
    });
    return file.createReadStream();
  });
}
