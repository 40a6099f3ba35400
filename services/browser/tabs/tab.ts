import { EventEmitter } from "node:events";
import type { Dialog } from "puppeteer-core/internal/api/Dialog.js";
import type { CdpPage } from "puppeteer-core/internal/cdp/Page.js";
import { BosunError } from "#contracts/errors.ts";
import { newId } from "#runtime/ids.ts";
import type { GuardProxy } from "../network/proxy.ts";
import { type Frame, type Guard, PageDocument } from "../page/document.ts";
import { Journal } from "./journal.ts";
import { Loading } from "./loading.ts";
import type { Secrets } from "./secrets.ts";

const hangSeconds = 30;

/** Ends a wait on a page that a dialog has stopped. */
export class DialogOpen extends Error {}

interface TabEvents {
  changed: [];
  alert: [message: string];
  /** The page has asked for a new tab, which is on its way. */
  opening: [];
  closed: [];
  crashed: [];
}

export class Tab extends EventEmitter<TabEvents> {
  readonly id = newId();
  readonly journal: Journal;
  readonly loading: Loading;
  title = "";
  /** A person drives it, and answers all of its dialogs. */
  attended = false;
  /** A question from the page, which stands still until it is answered. */
  dialog: Dialog | undefined;
  #ended: Error | undefined;
  readonly #waits = new Set<(reason: Error) => void>();

  constructor(
    readonly page: CdpPage,
    /** The id of the one owner who may act in it. */
    public driver: string,
    secrets: Secrets,
    proxy: GuardProxy,
  ) {
    super();
    this.journal = new Journal(page, secrets, proxy);
    this.loading = new Loading(page);
    page.on("dialog", (dialog) => this.#hear(dialog));
    page.on("framenavigated", () => this.emit("changed"));
    page.on("close", () => this.end("closed"));
    page.on("error", () => this.end("crashed"));
    page._client().on("Page.windowOpen", () => this.emit("opening"));
  }

  get url(): string {
    return this.loading.failure?.url ?? this.page.url();
  }

  /** Those that have a document. */
  get frames(): Frame[] {
    const frames = this.page.frames() as Frame[];
    return frames.filter((frame) => !frame.parentFrame() || frame.isolatedRealm().hasContext());
  }

  get ended(): boolean {
    return this.#ended !== undefined;
  }

  /** Every wait on the page goes through this, as a stopped or dead page answers nothing. */
  readonly guard: Guard = (work) =>
    new Promise((resolve, reject) => {
      const hung = (): void =>
        stop(new BosunError("failed", "The page does not answer.", "Try again, or use close_tab."));
      const late = setTimeout(hung, hangSeconds * 1000);
      const forget = (): void => {
        clearTimeout(late);
        this.#waits.delete(stop);
      };
      const stop = (reason: Error): void => {
        forget();
        reject(reason);
      };
      this.#waits.add(stop);
      work.then(resolve, reject).finally(forget);
      if (this.#ended ?? this.dialog) stop(this.#ended ?? new DialogOpen());
    });

  document(frame = this.page.mainFrame()): Promise<PageDocument> {
    return PageDocument.of(frame, this.guard);
  }

  retitle(title: string): void {
    if (title === this.title) return;
    this.title = title;
    this.emit("changed");
  }

  async answer(accept: boolean, text?: string): Promise<void> {
    const { dialog } = this;
    if (!dialog) return;
    this.dialog = undefined;
    this.emit("changed");
    await (accept ? dialog.accept(text ?? dialog.defaultValue()) : dialog.dismiss());
  }

  end(how: "closed" | "crashed"): void {
    if (this.#ended) return;
    this.#ended =
      how === "crashed"
        ? new BosunError("failed", "The tab crashed.", "Observe, and its page opens again.")
        : new BosunError("failed", "The tab was closed.");
    for (const stop of this.#waits) stop(this.#ended);
    this.emit(how);
  }

  /** An alert has only one answer, and whoever leaves a page has chosen to. */
  #hear(dialog: Dialog): void {
    const settled = !this.attended && /^(alert|beforeunload)$/.test(dialog.type());
    if (settled && dialog.type() === "alert") this.emit("alert", dialog.message());
    if (settled) return void dialog.accept().catch(() => {});
    this.dialog = dialog;
    for (const stop of this.#waits) stop(new DialogOpen());
    this.emit("changed");
  }
}
