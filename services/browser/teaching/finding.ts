import type { Locator } from "#contracts/attempts.ts";
import { BosunError } from "#contracts/errors.ts";
import { recordingLimits } from "#contracts/recording-limits.ts";
import { describeLocator, fitsPage } from "#contracts/step-wording.ts";
import { type PageDocument, unlessGone } from "../page/document.ts";
import type { Located } from "../page/protocol.ts";
import { fromFrameIn, mostFrames } from "../reading/frames.ts";
import { cleanAddress } from "../recording/redaction.ts";
import type { Context } from "../tabs/context.ts";

type Found = Located & { document: PageDocument };

async function search(document: PageDocument, locator: Locator): Promise<Found[]> {
  const own = await unlessGone(document.call("locate", locator));
  if (!own) return [];
  const inner = own.frames
    .slice(0, mostFrames)
    .map((id) => fromFrameIn(document, id, (child) => search(child, locator)));
  return [{ ...own, document }, ...(await Promise.all(inner)).flatMap((found) => found ?? [])];
}

/** Finds in a live page what a durable step means. Pages take time, so it waits a little. */
export class Finder {
  constructor(
    private readonly context: Context,
    private readonly signal: AbortSignal,
    private readonly seconds: number = recordingLimits.patienceSeconds,
  ) {}

  /** The reference of the one element that fits. */
  ref(locator: Locator): Promise<string> {
    return this.#until(async () => {
      const found = await search(await this.context.requireTab().document(), locator);
      const count = (what: "matches" | "named"): number =>
        found.reduce((sum, each) => sum + each[what], 0);
      const wanted = describeLocator(locator);
      if (count("matches") > 1) {
        const message = `The target is ambiguous: ${count("matches")} elements are ${wanted}.`;
        throw new BosunError("conflict", message, "Give the step a section or a row's text.");
      }
      const only = found.find(({ id }) => id !== undefined);
      if (only?.id) return this.context.refs.of(only.document, only.id);
      const others = count("named") ? ` ${count("named")} of that name lie elsewhere in it.` : "";
      const message = `There is no ${wanted} of ${locator.origin} on ${this.#page}.${others}`;
      return new BosunError("not_found", message, "If the page has changed, edit the step.");
    });
  }

  /** The id of the one tab on that page. */
  tab(pattern: string): Promise<string> {
    return this.#until(async () => {
      const [tab, other] = this.context.tabs.filter(({ url }) => fitsPage(pattern, url));
      if (other) throw new BosunError("conflict", `Several tabs are on ${pattern}.`);
      return tab?.id ?? new BosunError("not_found", `No tab is on ${pattern}.`);
    });
  }

  async landing(pattern: string): Promise<void> {
    await this.#until(async () => {
      const { url, loading } = this.context.requireTab();
      if (loading.status >= 400)
        throw new BosunError("failed", `${this.#page} answered HTTP ${loading.status}.`);
      if (fitsPage(pattern, url)) return url;
      return new BosunError("failed", `It led to ${this.#page}, and not to ${pattern}.`);
    });
  }

  get #page(): string {
    return cleanAddress(this.context.secrets.mask(this.context.requireTab().url));
  }

  /** An error that `look` returns may pass with time. One that it throws will not. */
  async #until(look: () => Promise<string | BosunError>): Promise<string> {
    const deadline = performance.now() + this.seconds * 1000;
    for (;;) {
      const result = await look();
      if (typeof result === "string") return result;
      if (performance.now() >= deadline || this.signal.aborted) throw result;
      const document = await this.context.requireTab().document();
      await unlessGone(document.call("nextChange", 250));
    }
  }
}
