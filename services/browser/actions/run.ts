import { once } from "node:events";
import type { ActionReceipt, Step } from "#contracts/browser.ts";
import type { Caller } from "#contracts/callers.ts";
import { BosunError } from "#contracts/errors.ts";
import type { Service } from "#runtime/service.ts";
import type { Approvals, Sensitive } from "../approvals/approvals.ts";
import { sensitiveOf } from "../approvals/classify.ts";
import { siteOf } from "../network/addresses.ts";
import type { PageDocument } from "../page/document.ts";
import type { Gesture, Intent } from "../page/protocol.ts";
import type { Recorder } from "../recording/recorder.ts";
import type { Context } from "../tabs/context.ts";
import type { Target } from "../tabs/refs.ts";
import type { Tab } from "../tabs/tab.ts";
import type { Downloads } from "./downloads.ts";
import { Effects } from "./effects.ts";
import type { Receipts } from "./receipts.ts";

export interface Parts {
  service: Service;
  approvals: Approvals;
  receipts: Receipts;
  downloads: Downloads;
  recorder: Recorder;
}

export type StepOf<Action extends Step["action"]> = Extract<Step, { action: Action }>;

/** One call's steps as they are carried out. It may outlast the call, while a person decides. */
export class Run {
  readonly effects: Effects;
  readonly stop = new AbortController();
  readonly stopped = once(this.stop.signal, "abort");
  /** What the vault has given for steps still to come. */
  readonly values = new Map<Step, { origin: string; value: string }>();
  onRequest?: (request: string | undefined) => void;
  #request: string | undefined;
  /** Of the step under way. */
  receipt: Pick<ActionReceipt, "tab" | "target" | "site" | "allowedBy"> = {};
  ref: string | undefined;
  /** Whether that step has reached the page. */
  acted = false;

  constructor(
    readonly parts: Parts,
    readonly context: Context,
    readonly caller: Caller,
    /** The id of the caller as an owner. */
    readonly driver: string,
    readonly steps: Step[],
  ) {
    this.effects = new Effects(context);
  }

  /** The id of the request that it waits for. */
  get request(): string | undefined {
    return this.#request;
  }

  set request(id: string | undefined) {
    this.#request = id;
    this.onRequest?.(id);
  }

  /** Every step gets its tab from here, since a tab has one driver. */
  drive(tab: Tab = this.context.requireTab()): Tab {
    if (tab.driver !== this.driver)
      throw new BosunError(
        "forbidden",
        "Someone else is driving that tab.",
        "You can still read it.",
      );
    this.receipt.tab = tab.id;
    this.receipt.site ??= siteOf(tab.url);
    return tab;
  }

  /** Brings a reference's tab to the front. */
  async reach(ref: string): Promise<[Tab, Target]> {
    const target = this.context.refs.require(ref);
    const tab = this.drive(this.context.tabOf(target.document));
    this.ref = target.ref;
    if (tab !== this.context.current) this.effects.showPage();
    await this.context.choose(tab);
    return [tab, target];
  }

  async intentOf({ document, id }: Target, gesture: Gesture): Promise<Intent> {
    const intent = await document.call("intentOf", id, gesture);
    const target = `${intent.role} ${this.context.quote(intent.name, 80)}`;
    Object.assign(this.receipt, { target, site: intent.origin });
    return intent;
  }

  /** Waits for leave if using the target is sensitive. Leave covers only what the person was shown. */
  async clear(target: Target, gesture: Gesture): Promise<Intent> {
    const intent = await this.intentOf(target, gesture);
    const sensitive = sensitiveOf(intent, (text) => this.context.quote(text));
    if (!sensitive || !(await this.allow(sensitive))) return intent;
    if (JSON.stringify(intent) === JSON.stringify(await this.intentOf(target, gesture)))
      return intent;
    const hint = "Observe it, and ask again.";
    throw new BosunError(
      "conflict",
      "The form changed while the request waited, so it was not sent.",
      hint,
    );
  }

  /** Rejects unless it is allowed. Says whether a person had to be asked. */
  async allow(sensitive: Sensitive): Promise<boolean> {
    const onAsked = (request: string): void => void (this.request = request);
    try {
      this.receipt.allowedBy = await this.parts.approvals.require(
        this.context,
        sensitive,
        this.stop.signal,
        onAsked,
      );
      return this.request !== undefined;
    } finally {
      this.request = undefined;
    }
  }

  /** Does something to a page, and gathers what came of it. `watched` needs no second look. */
  async act(tab: Tab, deed: () => Promise<unknown>, watched?: PageDocument): Promise<void> {
    await this.effects.watch(this.drive(tab), watched);
    await this.effects.gather(tab, () => {
      this.acted = true;
      return tab.guard(deed());
    });
  }
}
