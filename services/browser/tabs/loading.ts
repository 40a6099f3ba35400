import type { HTTPRequest } from "puppeteer-core/internal/api/HTTPRequest.js";
import type { CdpPage } from "puppeteer-core/internal/cdp/Page.js";

type Phase = "idle" | "asked" | "document" | "load";

const patience = { start: 500, document: 20_000, load: 1500, requests: 2000 };
const awaited = new Set(["document", "fetch", "xhr", "script"]);

/** Follows what an action sets off in a tab, so that its reply can wait for just that. */
export class Loading {
  /** Of the main document's latest response. */
  status = 0;
  /** Whether that document answered a form. */
  posted = false;
  /** The address that the main frame could not load, with Chromium's reason. */
  failure: { url: string; error: string } | undefined;
  #phase: Phase = "idle";
  readonly #requests = new Set<HTTPRequest>();
  #onNews = (): void => {};

  constructor(page: CdpPage) {
    const client = page._client();
    const enter = (phase: Phase, frameId: string): void => {
      if (frameId !== page.mainFrame()._id) return;
      this.#phase = phase;
      this.#onNews();
    };
    client.on("Page.frameRequestedNavigation", ({ frameId, disposition }) => {
      if (disposition === "currentTab") enter("asked", frameId);
    });
    client.on("Page.frameStartedLoading", ({ frameId }) => enter("document", frameId));
    client.on("Page.frameStoppedLoading", ({ frameId }) => enter("idle", frameId));
    client.on("Page.domContentEventFired", () => enter("load", page.mainFrame()._id));
    // The requests of a document that has been left never end.
    client.on("Page.frameNavigated", ({ frame }) => frame.parentId ?? this.#requests.clear());

    const isMain = (request: HTTPRequest): boolean =>
      request.isNavigationRequest() && request.frame() === page.mainFrame();
    page.on("request", (request) => {
      if (isMain(request)) this.failure = undefined;
      else if (awaited.has(request.resourceType())) this.#requests.add(request);
    });
    page.on("response", (response) => {
      if (!isMain(response.request())) return;
      this.status = response.status();
      this.posted = response.request().method() === "POST";
    });
    const end = (request: HTTPRequest): void => {
      const error = request.failure()?.errorText ?? "net::ERR_ABORTED";
      if (isMain(request) && error !== "net::ERR_ABORTED")
        this.failure = { url: request.url(), error };
      this.#requests.delete(request);
      this.#onNews();
    };
    page.on("requestfinished", end).on("requestfailed", end);
  }

  get busy(): boolean {
    return this.#phase !== "idle" || this.#requests.size > 0;
  }

  /** Only what starts from now on is waited for. */
  begin(): void {
    this.#requests.clear();
    this.#phase = "idle";
  }

  /** For a navigation that the service itself starts. */
  expect(): void {
    this.#phase = "asked";
  }

  /** Each stage has its own limit, as some pages never finish. Says whether this one did. */
  async settle(): Promise<boolean> {
    if (!(await this.#until(() => this.#phase !== "asked", patience.start))) this.#phase = "idle";
    return (
      (await this.#until(() => this.#phase !== "document", patience.document)) &&
      (await this.#until(() => this.#phase !== "load", patience.load)) &&
      (await this.#until(() => this.#requests.size === 0, patience.requests))
    );
  }

  #until(reached: () => boolean, milliseconds: number): Promise<boolean> | boolean {
    if (reached()) return true;
    return new Promise((resolve) => {
      const late = setTimeout(resolve, milliseconds, false);
      this.#onNews = () => {
        if (!reached()) return;
        clearTimeout(late);
        resolve(true);
      };
    });
  }
}
