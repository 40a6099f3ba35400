import { once } from "node:events";
import { browserLimits } from "#contracts/browser.ts";
import { BosunError } from "#contracts/errors.ts";
import { type PageDocument, unlessGone } from "../page/document.ts";
import type { Changes } from "../page/protocol.ts";
import { fromFrame, mostFrames } from "../reading/frames.ts";
import { type Found, dialogLineOf, headingOf, write } from "../reading/lines.ts";
import { observe } from "../reading/observe.ts";
import { readPage } from "../reading/read.ts";
import { fit, sizeOf } from "../reading/text.ts";
import type { Context } from "../tabs/context.ts";
import { DialogOpen, type Tab } from "../tabs/tab.ts";

const popupMilliseconds = 3000;
/** A response often leads to a second request. */
const mostRounds = 4;
const namedGone = 4;
/** A page that shows no answer at once may be waiting for a frame or a short timer. */
const lateMilliseconds = 100;

/** In each of a tab's documents that stays to answer. */
async function inEach<T>(tab: Tab, work: (document: PageDocument) => Promise<T>): Promise<T[]> {
  const results = tab.frames.slice(0, mostFrames).map((frame) => {
    const result = tab.document(frame).then(work);
    return frame.parentFrame() ? fromFrame(result) : unlessGone(result);
  });
  return (await Promise.all(results)).filter((result) => result !== undefined);
}

/** What a call's steps have changed, gathered for its reply. */
export class Effects {
  #wholePage = false;
  #unsettled = false;
  #errors = 0;
  #before: { url: string; document: PageDocument } | undefined;
  /** Both by element, so that a later step's news replaces an earlier one's. */
  readonly #changed = new Map<string | symbol, Found[]>();
  readonly #gone = new Map<string | symbol, Changes["gone"][number]>();

  constructor(private readonly context: Context) {}

  /** The reply is an observation, and not a list of changes. */
  showPage(): void {
    this.#wholePage = true;
  }

  async watch(tab: Tab, but?: PageDocument): Promise<void> {
    await this.mark(tab);
    if (!this.#wholePage)
      await inEach(tab, async (document) => document === but || document.call("watch"));
  }

  /** Notes which page the steps began on. */
  async mark(tab: Tab): Promise<void> {
    this.#before ??= { url: tab.url, document: await tab.document() };
  }

  /** Waits for what a deed sets off: a page, requests or a new tab. */
  async gather(tab: Tab, deed: () => Promise<unknown>): Promise<void> {
    const { context } = this;
    const { errors } = tab.journal;
    const { failure } = tab.loading;
    let popup: Promise<Tab[]> | undefined;
    const onOpening = (): void => {
      const signal = AbortSignal.timeout(popupMilliseconds);
      popup ??= once(context, "tab", { signal }).catch(() => []);
    };
    /** Says whether the page has answered in any way. */
    const look = async (): Promise<boolean> => {
      const loaded = await this.#settle(tab);
      const [opened] = (await popup) ?? [];
      if (opened) await this.#enter(opened);
      if (this.#before?.document.gone) this.showPage();
      return this.#wholePage || (await this.#collect(tab)) || loaded;
    };
    tab.loading.begin();
    tab.on("opening", onOpening);
    try {
      await deed();
      if (!(await look())) {
        const document = await tab.document();
        await unlessGone(
          Promise.all([document.call("watch"), document.call("nextChange", lateMilliseconds)]),
        );
        await look();
      }
    } catch (error) {
      // A page may close itself, as one for signing in does.
      if (!tab.ended || context.lost) throw error;
      this.showPage();
    } finally {
      tab.off("opening", onOpening);
      this.#errors += tab.journal.errors - errors;
    }
    if (tab.loading.failure !== failure) this.#requireLoaded(tab);
  }

  /** The lines that follow `head`, within the size of an observation. */
  async describe(head: string[]): Promise<string[]> {
    const { context } = this;
    const tab = context.current;
    if (!tab) return [...head, "No page is open."];
    if (this.#errors > 0) head.push(`Console errors: ${this.#errors}. Read them with console.`);
    if (this.#unsettled) head.push("The page is still loading. Use wait for what is to come.");
    const bytes = Math.max(browserLimits.observationBytes - sizeOf(head), 1100);
    try {
      if (tab.dialog) throw new DialogOpen();
      if (this.#wholePage || this.#before?.document.gone)
        return [...head, ...(await readPage(context, { bytes, offset: 0 }, observe))];
    } catch (error) {
      if (!(error instanceof DialogOpen)) throw error;
      return [...head, dialogLineOf(context, tab)];
    }
    return [...head, ...this.#changes(tab, bytes)];
  }

  #changes(tab: Tab, bytes: number): string[] {
    const { context } = this;
    const moved = this.#before && this.#before.url !== tab.url ? [headingOf(context, tab)] : [];
    const named = [...this.#gone.values()]
      .slice(0, namedGone)
      .map(({ role, name }) => `${role} ${context.quote(name, 40)}`);
    const more = this.#gone.size > namedGone ? ` and ${this.#gone.size - namedGone} more` : "";
    const gone = named.length > 0 ? [`Gone: ${named.join(", ")}${more}.`] : [];
    const lines = [...this.#changed.values()].flat().filter(({ document }) => !document.gone);
    const shown = fit(lines, bytes - sizeOf([...moved, ...gone]) - 80, (line) =>
      write(context, line),
    );
    const left = lines.length - shown.length;
    if (left > 0) shown.push(`Left out: at least ${left} more changes. Observe to see them.`);
    const all = [...moved, ...gone, ...(shown.length > 0 ? ["New or changed:", ...shown] : [])];
    return all.length > 0 ? all : ["Nothing in view changed."];
  }

  /** Says whether there was anything to wait for. */
  async #settle(tab: Tab): Promise<boolean> {
    for (let round = 0; round < mostRounds; round++) {
      // The page's queued work goes first, since it may start a request.
      if (!tab.loading.busy) await inEach(tab, (document) => document.call("nextTask"));
      if (!tab.loading.busy) return round > 0;
      this.#unsettled = !(await tab.guard(tab.loading.settle()));
      if (this.#unsettled) break;
    }
    return true;
  }

  async #enter(tab: Tab): Promise<void> {
    await this.context.choose(tab);
    const loaded = "document.URL !== 'about:blank' && document.readyState !== 'loading'";
    const realm = tab.page.mainFrame().isolatedRealm();
    await tab.guard(realm.waitForFunction(loaded, { timeout: popupMilliseconds }).catch(() => {}));
    this.showPage();
  }

  /** Says whether there was any change. */
  async #collect(tab: Tab): Promise<boolean> {
    const results = await inEach(tab, async (document) => ({
      document,
      ...(await document.call("changes")),
    }));
    for (const { document, title, lines, gone } of results) {
      if (!document.frame.parentFrame()) tab.retitle(title);
      const keyOf = (id?: number): string | symbol =>
        id ? `${document.frame._id} ${id}` : Symbol();
      for (const { id } of [...gone, ...lines]) {
        this.#changed.delete(keyOf(id));
        this.#gone.delete(keyOf(id));
      }
      for (const each of gone) this.#gone.set(keyOf(each.id), each);
      for (const line of lines) {
        const key = keyOf(line.id);
        this.#changed.set(key, [...(this.#changed.get(key) ?? []), { ...line, document }]);
      }
    }
    return results.some(({ lines, gone, mutated }) => mutated || lines.length + gone.length > 0);
  }

  #requireLoaded({ loading: { failure } }: Tab): void {
    if (!failure || failure.error.includes("HTTP_RESPONSE_CODE")) return;
    const { context } = this;
    const known = failure.error.includes("SOCKS")
      ? context.proxy.failureOf(failure.url)
      : undefined;
    const site = context.quote(new URL(failure.url).origin);
    if (known?.refused)
      throw new BosunError("forbidden", `Agents cannot open ${site}: ${known.reason}.`);
    throw new BosunError("failed", `${site} did not load: ${known?.reason ?? failure.error}.`);
  }
}
