import { rm } from "node:fs/promises";
import { browsingLimits } from "#contracts/browser-view.ts";
import type { ViewTab } from "#contracts/browsing.ts";
import { BosunError } from "#contracts/errors.ts";
import type { Parts } from "./parts.ts";
import { ProfileBrowser, profileFolder } from "./profile-browser.ts";
import { Seat } from "./seat.ts";

/** Every tab that a person can watch: the personal ones, and those of agents. */
export class Seats {
  /** Hears of each personal tab, also of one that a page opened. */
  onPersonal: (seat: Seat) => void = () => {};
  readonly #seats = new Map<string, Seat>();
  readonly #browsers = new Map<string, ProfileBrowser>();

  constructor(private readonly parts: Parts) {
    parts.contexts.on("changed", () => this.#followAgents());
    parts.service.onStop(() => Promise.all([...this.#browsers.values()].map((one) => one.stop())));
  }

  all(): Seat[] {
    return [...this.#seats.values()];
  }

  /** A tab that an agent still drives can be watched, and taken back, in spite of the lock. */
  rows(): ViewTab[] {
    return this.all()
      .filter((seat) => !this.isHidden(seat))
      .map((seat) => seat.row());
  }

  isHidden(seat: Seat): boolean {
    return isPrivate(seat) && this.parts.lock.state === "locked";
  }

  require(id: string, { isUse = true } = {}): Seat {
    const seat = this.#seats.get(id);
    if (!seat)
      throw new BosunError("not_found", "There is no such tab.", "`bosun browsing` lists them.");
    if (isUse ? isPrivate(seat) : this.isHidden(seat)) this.parts.lock.pass();
    return seat;
  }

  browserOf(profile: string): ProfileBrowser {
    const known = this.#browsers.get(profile);
    const browser = known ?? new ProfileBrowser(profile, this.parts, (seat) => this.#own(seat));
    this.#browsers.set(profile, browser);
    return browser;
  }

  open(profile: string, disposable: boolean): Promise<Seat> {
    if (this.all().filter(({ home }) => home.jar).length >= browsingLimits.tabs)
      throw new BosunError("conflict", `You have ${browsingLimits.tabs} tabs.`, "Close one first.");
    return this.browserOf(profile).open(disposable);
  }

  async refilter(): Promise<void> {
    await Promise.all([...this.#browsers.values()].map((browser) => browser.refilter()));
  }

  async erase(profile: string): Promise<void> {
    await this.#browsers.get(profile)?.stop();
    const folder = profileFolder(this.parts.service.home, profile);
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  #own(seat: Seat): void {
    const { tab, home } = seat;
    if (this.all().filter((each) => each.home.jar).length >= 2 * browsingLimits.tabs)
      return tab.end("closed");
    this.#add(seat);
    const remove = (): void => this.#remove(seat);
    tab.once("closed", remove).once("crashed", remove);
    tab.once("crashed", () => void this.#reopen(seat));
    seat.on("visited", () => {
      if (seat.borrower) this.parts.history.record("agent", seat);
      else if (!home.jar?.disposable) this.parts.history.record("user", seat);
    });
    this.onPersonal(seat);
  }

  /** A blank tab that names the lost page, as loading it unasked could crash again and again. */
  async #reopen({ home, tab }: Seat): Promise<void> {
    this.parts.service.log.warn("A personal tab crashed");
    if (!home.jar || !tab.url.startsWith("http") || tab.loading.failure) return;
    const seat = await this.open(home.jar.profile, home.jar.disposable).catch(() => {});
    if (!seat) return;
    seat.tab.loading.failure = { url: tab.url, error: "its tab crashed" };
    seat.emit("changed");
  }

  #followAgents(): void {
    for (const seat of this.all())
      if (seat.home.context?.tabs.includes(seat.tab) === false) this.#remove(seat);
    for (const context of this.parts.contexts.all()) {
      for (const tab of context.tabs.filter(({ id }) => !this.#seats.has(id))) {
        const seat = new Seat(tab, { context });
        seat.on("visited", () => this.parts.history.record("agent", seat));
        this.#add(seat);
      }
    }
  }

  #add(seat: Seat): void {
    this.#seats.set(seat.tab.id, seat);
    seat.on("changed", () => this.parts.news.emit("tabs"));
    seat.emit("changed");
  }

  #remove(seat: Seat): void {
    this.#seats.delete(seat.tab.id);
    seat.emit("changed");
  }
}

export function isPrivate({ home, borrower }: Seat): boolean {
  return home.jar !== undefined && !borrower;
}
