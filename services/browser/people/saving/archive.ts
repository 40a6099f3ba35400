import { zipSync } from "fflate";
import { browsingLimits } from "#contracts/browser-view.ts";
import type { Job } from "./downloads.ts";

export interface Saved {
  bytes: Uint8Array | string;
  note?: string;
}

/** A zip file within the limits of a copy. Its `manifest.json` says what is in it, and what is not. */
export class Archive {
  readonly #files: Record<string, Uint8Array> = {};
  readonly #saved: { url: string; file: string }[] = [];
  readonly #leftOut: { url: string; reason: string }[] = [];
  #bytes = 0;

  constructor(private readonly job: Job) {}

  get room(): number {
    return browsingLimits.copyBytes - this.#bytes;
  }

  /** Says whether it got in. */
  async add(url: string, file: string, load: () => Promise<Uint8Array | string>): Promise<boolean> {
    this.job.signal.throwIfAborted();
    try {
      if (this.#saved.length >= browsingLimits.copyFiles) throw new Error("too many files");
      const bytes = Buffer.from(await load());
      if (bytes.length > this.room) throw new Error("the copy would be too large");
      this.#files[file] = bytes;
      this.#saved.push({ url, file });
      this.job.progress({ bytes: (this.#bytes += bytes.length) });
      return true;
    } catch (error) {
      this.leaveOut(url, (error as Error).message);
      return false;
    }
  }

  leaveOut(url: string, reason: string): void {
    this.#leftOut.push({ url, reason });
  }

  finish(page: string): Saved {
    const [saved, leftOut] = [this.#saved, this.#leftOut];
    if (saved.length === 0)
      throw new Error(`Nothing was copied: ${leftOut[0]?.reason ?? "the page has none of that"}.`);
    const manifest = JSON.stringify({ page, at: new Date(), saved, leftOut }, undefined, 2);
    const files = { ...this.#files, "manifest.json": Buffer.from(manifest) };
    const note = `${saved.length} saved, ${leftOut.length} left out. manifest.json says why.`;
    // Packing would hold up the service, and media does not shrink.
    return { bytes: zipSync(files, { level: 0 }), note: leftOut.length > 0 ? note : undefined };
  }
}
