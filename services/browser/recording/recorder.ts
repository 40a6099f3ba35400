import type { Attempt, Gap } from "#contracts/attempts.ts";
import type { ActionReceipt, Step } from "#contracts/browser.ts";
import { recordingLimits } from "#contracts/recording-limits.ts";
import type { Service } from "#runtime/service.ts";
import type { Context } from "../tabs/context.ts";
import { Attempts } from "./attempts.ts";
import { Witness } from "./witness.ts";

type Result = Pick<ActionReceipt, "outcome" | "reason" | "allowedBy" | "milliseconds">;

interface Take {
  attempt: string;
  context: Context;
  steps: number;
  bytes: number;
  /** Steps that have begun and not ended. */
  open: number;
}

const errorsOf = ({ tabs }: Context): number =>
  tabs.reduce((sum, { journal }) => sum + journal.errors, 0);

/** Records each owner's actions, from its first until it finishes the attempt or its storage ends. */
export class Recorder {
  readonly attempts: Attempts;
  /** By owner. */
  readonly #takes = new Map<string, Take>();
  readonly #witnesses = new WeakMap<Context, Witness>();

  constructor(service: Service) {
    this.attempts = new Attempts(service.store);
    const cutShort = (): void => {
      this.#takes.clear();
      for (const { id } of this.attempts.rows.all().filter(({ state }) => state === "recording")) {
        this.attempts.addGap(id, "restart");
        this.attempts.end(id);
      }
    };
    cutShort();
    service.onStop(cutShort);
  }

  attemptOf(owner: string): string | undefined {
    return this.#takes.get(owner)?.attempt;
  }

  /** Call it just before a step, and what it returns just after. */
  watch(context: Context, driver: string, step: Step): (result: Result) => Promise<void> {
    const { id, kind } = context.owner;
    const isRecorded = driver === id && (kind === "session" || kind === "client");
    if (!isRecorded || context.ending.signal.aborted) return async () => {};
    const take = this.begin(context);
    const witness = this.#witnessOf(context);
    const [at, errors] = [Date.now(), errorsOf(context)];
    const described = witness.describe(step);
    take.open++;
    return async ({ outcome, reason, allowedBy, milliseconds }) => {
      const durable = await described;
      take.open--;
      if (this.#takes.get(context.owner.id) !== take) return;
      const event = {
        kind: "step" as const,
        at,
        step: durable,
        outcome,
        reason: reason && witness.reason(reason, durable),
        allowedBy,
        milliseconds,
        page: witness.page,
        status: context.current?.loading.status || undefined,
        errors: Math.max(errorsOf(context) - errors, 0) || undefined,
      };
      take.bytes += Buffer.byteLength(JSON.stringify(event));
      if (++take.steps > recordingLimits.steps || take.bytes > recordingLimits.bytes)
        return this.mark(context, "limit");
      this.attempts.addStep(take.attempt, event);
      const isLost =
        ("ref" in step && step.ref !== undefined && !durable.target) ||
        (step.action === "drag" && !durable.onto);
      if (isLost && outcome === "done") this.mark(context, "unseen");
    };
  }

  /** The owner's attempt, which begins now if none is being recorded. */
  begin(context: Context, name = ""): Take {
    const { id: owner, session } = context.owner;
    const known = this.#takes.get(owner);
    if (known) return known;
    const attempt = this.attempts.begin({ owner, session, name }, this.#witnessOf(context).page);
    const take = { attempt, context, steps: 0, bytes: 0, open: 0 };
    this.#takes.set(owner, take);
    this.#checkDrivers(context);
    return take;
  }

  mark(context: Context, gap: Gap): void {
    const take = this.#takes.get(context.owner.id);
    if (take?.context === context) this.attempts.addGap(take.attempt, gap);
  }

  finish(owner: string, name?: string): Attempt | undefined {
    const take = this.#takes.get(owner);
    if (!take) return undefined;
    if (take.open > 0) this.mark(take.context, "interrupted");
    this.#takes.delete(owner);
    return this.attempts.end(take.attempt, name);
  }

  #checkDrivers(context: Context): void {
    if (context.tabs.some(({ driver }) => driver !== context.owner.id))
      this.mark(context, "takeover");
  }

  #witnessOf(context: Context): Witness {
    const known = this.#witnesses.get(context);
    if (known) return known;
    const witness = new Witness(context);
    this.#witnesses.set(context, witness);
    const crash = (): void => this.mark(context, "crash");
    context.on("lost", crash).on("crashed", crash);
    let tabs = [...context.tabs];
    context.on("changed", () => {
      // A tab that was lent and is taken back leaves without ending.
      if (tabs.some((tab) => !tab.ended && !context.tabs.includes(tab)))
        this.mark(context, "takeover");
      tabs = [...context.tabs];
      this.#checkDrivers(context);
    });
    context.ending.signal.addEventListener("abort", () => this.finish(context.owner.id));
    return witness;
  }
}
