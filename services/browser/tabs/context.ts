import { EventEmitter } from "node:events";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { CdpBrowserContext } from "puppeteer-core/internal/cdp/BrowserContext.js";
import type { CdpPage } from "puppeteer-core/internal/cdp/Page.js";
import { type Owner, type Tab as TabRow, browserLimits } from "#contracts/browser.ts";
import { BosunError } from "#contracts/errors.ts";
import type { Permissions } from "#contracts/sessions.ts";
import { newId } from "#runtime/ids.ts";
import type { Chromium } from "../chromium/chromium.ts";
import type { GuardProxy } from "../network/proxy.ts";
import type { PageDocument } from "../page/document.ts";
import { clip, quoteWithin } from "../reading/text.ts";
import { onPopup, openPage } from "./pages.ts";
import { Refs } from "./refs.ts";
import { Secrets } from "./secrets.ts";
import { Tab } from "./tab.ts";

const mostNotes = 5;
/** Even headless, Chromium draws a window's toolbar and animates it at each navigation. */
const bareWindow = { type: "window", windowBounds: { windowState: "fullscreen" } } as const;

interface ContextEvents {
  changed: [];
  /** It has got storage: at first, or again after a crash. */
  opened: [storage: CdpBrowserContext];
  /** A page has opened this tab. */
  tab: [tab: Tab];
  crashed: [tab: Tab];
  lost: [];
}

/** One owner's tabs, and the cookies and storage that they share. Chromium keeps those in memory. */
export class Context extends EventEmitter<ContextEvents> {
  readonly secrets = new Secrets();
  readonly standing = new Set<string>();
  /** The latest used comes last. */
  readonly tabs: Tab[] = [];
  readonly refs: Refs;
  /** For uploads and downloads on their way. */
  readonly folder: string;
  readonly ending = new AbortController();
  permissions: Permissions | undefined;
  /** The page that a crash took, until its owner next calls. */
  lost: string | undefined;
  #storage: Promise<CdpBrowserContext> | undefined;
  readonly #notes: string[] = [];

  constructor(
    readonly owner: Owner,
    readonly chromium: Chromium,
    readonly proxy: GuardProxy,
    refsGiven: number,
  ) {
    super();
    this.refs = new Refs(refsGiven);
    this.folder = join(chromium.folder, newId());
  }

  get current(): Tab | undefined {
    return this.tabs.at(-1);
  }

  get hasStorage(): boolean {
    return this.#storage !== undefined;
  }

  rows(): TabRow[] {
    return this.tabs.map((tab) => ({
      id: tab.id,
      owner: this.owner,
      driver: tab.driver,
      url: clip(this.secrets.mask(tab.url), 2000),
      title: clip(this.secrets.mask(tab.title), 200),
      current: tab === this.current,
      state: tab.dialog ? "dialog" : "open",
    }));
  }

  /** Text from a page, made safe to show. */
  quote(text: string, bytes = 200): string {
    return quoteWithin(this.secrets.mask(text).replace(/\s+/g, " ").trim(), bytes);
  }

  /** For its owner's next reply. */
  note(text: string): void {
    if (this.#notes.push(text) > mostNotes) this.#notes.shift();
  }

  takeNotes(): string[] {
    return this.#notes.splice(0);
  }

  requireTab(id?: string): Tab {
    const tab = id === undefined ? this.current : this.tabs.find((each) => each.id === id);
    if (tab) return tab;
    if (id === undefined) throw noPage();
    throw new BosunError(
      "not_found",
      "There is no such tab.",
      "browser_read with `tabs` lists them.",
    );
  }

  tabOf({ frame }: PageDocument): Tab {
    return this.requireTab(this.tabs.find(({ page }) => page === frame.page())?.id ?? "");
  }

  async choose(tab: Tab): Promise<void> {
    if (tab === this.current || tab.ended) return;
    this.tabs.push(...this.tabs.splice(this.tabs.indexOf(tab), 1));
    this.emit("changed");
    await tab.page.bringToFront();
  }

  async newTab(): Promise<Tab> {
    if (this.ending.signal.aborted) throw noPage();
    if (this.tabs.length >= browserLimits.tabs)
      throw new BosunError(
        "conflict",
        `There can be ${browserLimits.tabs} tabs.`,
        "Close one first.",
      );
    const storage = await (this.#storage ??= this.#open());
    const tab = this.#adopt(
      await openPage(storage, this.tabs.length === 0 ? bareWindow : undefined),
    );
    await this.choose(tab);
    return tab;
  }

  /** Chromium has gone, and the storage with it. */
  lose(): void {
    this.lost = this.current?.url ?? this.lost ?? "about:blank";
    this.#storage = undefined;
    this.#dropTabs("crashed");
    this.emit("lost");
  }

  async wipe(): Promise<void> {
    this.ending.abort();
    this.#dropTabs("closed");
    await this.#storage?.then((storage) => storage.close()).catch(() => {});
    await rm(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  #dropTabs(how: "closed" | "crashed"): void {
    for (const tab of this.tabs.splice(0)) tab.removeAllListeners().end(how);
    this.emit("changed");
  }

  async #open(): Promise<CdpBrowserContext> {
    try {
      const browser = await this.chromium.open({ by: this.owner.session ? "agent" : "user" });
      await this.proxy.listen();
      const route = {
        proxyServer: `socks5://127.0.0.1:${this.proxy.port}`,
        proxyBypassList: ["<-loopback>"],
      };
      const storage = (await browser.createBrowserContext(route)) as CdpBrowserContext;
      onPopup(storage, (page) => this.#adoptPopup(page));
      this.emit("opened", storage);
      return storage;
    } catch (error) {
      this.#storage = undefined;
      throw error;
    }
  }

  #adoptPopup(page: CdpPage): void {
    if (this.tabs.length >= browserLimits.tabs) return void page.close().catch(() => {});
    const tab = this.#adopt(page);
    this.note(`The page opened tab ${tab.id}.`);
    this.emit("tab", tab);
  }

  #adopt(page: CdpPage): Tab {
    const tab = new Tab(page, this.owner.id, this.secrets, this.proxy);
    const remove = (): void => {
      this.tabs.splice(this.tabs.indexOf(tab), 1);
      this.emit("changed");
    };
    tab.on("changed", () => this.emit("changed"));
    tab.on("alert", (message) =>
      this.note(`An alert said ${this.quote(message)}, and was closed.`),
    );
    tab.on("closed", remove);
    tab.on("crashed", () => {
      if (tab === this.current) this.lost = tab.url;
      remove();
      this.emit("crashed", tab);
      page.close().catch(() => {});
    });
    this.tabs.unshift(tab);
    this.emit("changed");
    return tab;
  }
}

export function noPage(): BosunError {
  return new BosunError(
    "not_found",
    "No page is open. Tabs close when they have been idle, or their session's agent has ended.",
    "Open one with `navigate`.",
  );
}
