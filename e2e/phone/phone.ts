import type { Browser, CDPSession, Protocol } from "puppeteer-core";
import type { PushMessage } from "#contracts/push-message.ts";
import type { Host } from "../harness/host.ts";
import { eventually } from "../harness/waiting.ts";
import { pointAt } from "../ui/pointer.ts";
import { Tab } from "../ui/tab.ts";
import type { Mailbox } from "./push-service.ts";

export const screen = {
  width: 360,
  height: 720,
  isMobile: true,
  hasTouch: true,
};

/** A tab with a phone's screen, touch and passkeys, whose push service is a stand-in. */
export class Phone {
  /** The calls and feeds that the host refused it. */
  readonly refused: string[] = [];
  #workers: Protocol.ServiceWorker.ServiceWorkerRegistration[] = [];

  private constructor(
    readonly tab: Tab,
    private readonly devTools: CDPSession,
  ) {
    devTools.on("Network.responseReceived", ({ response }) => {
      if (response.status === 403) this.refused.push(response.url);
    });
    devTools.on("Network.webSocketFrameReceived", ({ response: { payloadData } }) => {
      if (payloadData.includes('"code":"forbidden"')) this.refused.push(payloadData);
    });
    devTools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations }) =>
      this.#workers.push(...registrations),
    );
  }

  /** In the browser's own profile, as a private one shows no notifications. */
  static async open(
    browser: Browser,
    host: Host,
    origin: string,
    mailbox: Mailbox,
  ): Promise<Phone> {
    const profile = browser.defaultBrowserContext();
    const tab = await Tab.open(
      { createBrowserContext: async () => profile } as Browser,
      host,
      origin,
    );
    await tab.page.setViewport(screen);
    await profile.overridePermissions(tab.origin, ["notifications"]);
    // Chromium can subscribe only with Google, so this one call is replaced.
    await tab.page.evaluateOnNewDocument(`{
      const subscription = ${JSON.stringify(mailbox.subscription)};
      PushManager.prototype.subscribe = async () => ({ ...subscription, toJSON: () => subscription });
    }`);
    const devTools = await tab.page.createCDPSession();
    const phone = new Phone(tab, devTools);
    for (const domain of ["Network", "ServiceWorker", "WebAuthn"] as const)
      await devTools.send(`${domain}.enable`);
    const abilities = { hasResidentKey: true, hasUserVerification: true, hasPrf: true };
    await devTools.send("WebAuthn.addVirtualAuthenticator", {
      options: {
        protocol: "ctap2",
        ctap2Version: "ctap2_1",
        transport: "internal",
        isUserVerified: true,
        ...abilities,
      },
    });
    return phone;
  }

  /** Touches the control with this accessible name, once it is enabled and at rest. */
  async tap(name: string, role = "button"): Promise<void> {
    const { x, y } = await pointAt(this.tab.page, `::-p-aria([name="${name}"][role="${role}"])`);
    await this.tab.page.touchscreen.tap(x, y);
  }

  /** Without loading the app again, which costs more than most tests do. */
  async goHome(): Promise<void> {
    await this.tab.page.waitForSelector("#app[data-v-app]");
    await this.#evaluate(
      `document.querySelector("#app").__vue_app__.config.globalProperties.$router.push("/").then(() => {})`,
    );
  }

  /** Waits until its service worker has cached the app and taken over. */
  async untilInstalled(): Promise<void> {
    await this.tab.page.waitForFunction("navigator.serviceWorker.controller !== null");
  }

  /** Hands the real service worker what the stand-in has decrypted. */
  async deliver(message: PushMessage): Promise<void> {
    const { registrationId } = await eventually("a service worker", () => this.#workers.at(-1));
    const push = { origin: this.tab.origin, registrationId, data: JSON.stringify(message) };
    await this.devTools.send("ServiceWorker.deliverPushMessage", push);
  }

  notifications(): Promise<{ title: string; body: string; path: string }[]> {
    return this.#evaluate(`navigator.serviceWorker.ready
      .then((worker) => worker.getNotifications())
      .then((shown) => shown.map(({ title, body, data }) => ({ title, body, ...data })))`);
  }

  /** DevTools cannot touch a notification, so its event is raised inside the worker. */
  async openNotification(): Promise<void> {
    const target = await this.tab.page
      .browser()
      .waitForTarget((each) => each.type() === "service_worker");
    await (
      await target.worker()
    )?.evaluate(`registration.getNotifications().then(([notification]) => {
      const event = new NotificationEvent("notificationclick", { notification });
      dispatchEvent(Object.assign(event, { waitUntil: (work) => work.catch(() => {}) }));
    })`);
  }

  /** All that its storage and its offline copy hold, as text. */
  stored(): Promise<string> {
    return this.#evaluate(`new Promise((resolve) => {
      indexedDB.open("bosun.offline").onsuccess = ({ target: { result: database } }) => {
        database.transaction("copy").objectStore("copy").getAll().onsuccess = ({ target }) =>
          resolve(JSON.stringify([target.result, localStorage, sessionStorage]));
      };
    })`);
  }

  /** The paths in its caches. */
  cached(): Promise<string[]> {
    return this.#evaluate(`caches.keys()
      .then((names) => Promise.all(names.map(async (name) => (await caches.open(name)).keys())))
      .then((lists) => lists.flat().map(({ url }) => new URL(url).pathname))`);
  }

  async installabilityErrors(): Promise<string[]> {
    const { installabilityErrors } = await this.devTools.send("Page.getInstallabilityErrors");
    return installabilityErrors.map(({ errorId }) => errorId);
  }

  /** Controls that are too small for a thumb or off the screen. */
  async misfits(): Promise<string[]> {
    const small = await this.#evaluate<
      string[]
    >(`[...document.querySelectorAll("button, a, input, textarea")]
      .filter((control) => control.checkVisibility({ visibilityProperty: true }))
      .filter((control) => {
        const boxes = [control, ...(control.labels ?? [])].map((part) => part.getBoundingClientRect());
        return !boxes.some(({ width, height }) => Math.min(width, height) > 43.5);
      })
      .map(({ outerHTML }) => "small: " + outerHTML.slice(0, 200))`);
    return [...small, ...(await this.tab.overflowing())];
  }

  /** Those, and what axe finds, which takes far longer. */
  async faults(): Promise<string[]> {
    return [...(await this.misfits()), ...(await this.tab.violations())];
  }

  #evaluate<T>(code: string): Promise<T> {
    return this.tab.page.evaluate(code) as Promise<T>;
  }
}
