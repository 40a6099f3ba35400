import type { DurableStep, Locator } from "#contracts/attempts.ts";
import type { Step } from "#contracts/browser.ts";
import { recordingLimits, withheld } from "#contracts/recording-limits.ts";
import { webAddressOf } from "../network/addresses.ts";
import type { Placed } from "../page/protocol.ts";
import type { Context } from "../tabs/context.ts";
import { Secrets } from "../tabs/secrets.ts";
import { asksForSecret, cleanAddress, cleanText } from "./redaction.ts";

const longestName = 300;
const longestReason = 1000;
/** Masking a shorter text everywhere would blot out ordinary words. */
const shortestSecret = 4;

function takesSecret(placed: Placed | undefined): boolean {
  if (!placed || placed.concealed || placed.locator.role === "frame") return true;
  return asksForSecret(`${placed.locator.name} ${placed.hints}`);
}

/** Puts what happens in one context into words that can be kept. */
export class Witness {
  /** Typed passwords, which a page may repeat in an address or a label. */
  readonly #typed = new Secrets();

  constructor(private readonly context: Context) {}

  text(text: string, most = longestName): string {
    const clean = cleanText(this.#mask(text));
    return clean.length > most ? `${clean.slice(0, most - 1)}…` : clean;
  }

  /** A refusal may quote what it refused, such as a file's path or a password given as a key. */
  reason(text: string, { key, url, values = [] }: DurableStep): string {
    return [key, url, ...values].includes(withheld)
      ? "It was not done. The reason is left out, as it may quote what was withheld."
      : this.text(text, longestReason);
  }

  address(url: string): string {
    // Masked on both sides of the parser, which changes how a secret is spelled.
    const clean = this.#mask(cleanAddress(this.#mask(url)));
    return clean.length > recordingLimits.text ? withheld : clean;
  }

  get page(): string | undefined {
    const url = this.context.current?.url;
    return url && this.address(url);
  }

  /**
   * Call it before the step. Its question to the page is sent at once, just ahead of the step's own,
   * so it sees the target as it was and costs no round trip. It never rejects.
   */
  async describe(step: Step): Promise<DurableStep> {
    const { action } = step;
    const [placed, goal, plain] = await Promise.all([
      "ref" in step && step.ref !== undefined ? this.#place(step.ref) : undefined,
      action === "drag" ? this.#place(step.to) : undefined,
      this.#plainParts(step),
    ]);
    const described = {
      action,
      target: this.#locator(placed),
      onto: this.#locator(goal),
      ...plain,
    };
    if (action === "fill" && step.text !== undefined)
      return { ...described, text: this.#input(step.text, takesSecret(placed)) };
    if (action === "press" && /^(shift\+)?(.|Key.|Digit.|Numpad\d)$/iu.test(step.key)) {
      const field = placed ?? (await this.#place());
      if (takesSecret(field)) return { ...described, key: withheld };
    }
    return described;
  }

  #plainParts(step: Step): Partial<DurableStep> {
    const { current, tabs } = this.context;
    switch (step.action) {
      case "navigate":
      case "new_tab":
        return { url: step.url && this.#asked(step.url) };
      case "click":
        return { double: step.double };
      case "fill":
        return { vault: step.vault };
      case "select":
        return { values: [step.text].flat().map((each) => this.#input(each)) };
      case "upload":
        return { values: step.files.map(() => withheld) };
      case "press":
        return {
          key: /^(\w{1,12}\+)*(.|[a-z]{2,14}\d{0,2})$/iu.test(step.key) ? step.key : withheld,
        };
      case "scroll":
        return { to: step.to };
      case "wait":
        return {
          text: step.text && this.#input(step.text),
          gone: step.gone,
          seconds: step.seconds,
        };
      case "dialog": {
        const secret = !current?.dialog || asksForSecret(current.dialog.message());
        return { accept: step.accept, text: step.text && this.#input(step.text, secret) };
      }
      case "switch_tab":
      case "close_tab": {
        const tab = tabs.find(({ id }) => id === step.tab);
        return { url: tab && this.address(tab.url) };
      }
      default:
        return {};
    }
  }

  #asked(url: string): string {
    try {
      return this.address(webAddressOf(url));
    } catch {
      return withheld;
    }
  }

  /** Whole or not at all, since part of a text would be replayed as if it were the text. */
  #input(text: string, secret = false): string {
    if (secret && text.length >= shortestSecret) this.#typed.add(text);
    if (text === "") return text;
    return secret || this.text(text, recordingLimits.text) !== text ? withheld : text;
  }

  async #place(ref?: string): Promise<Placed | undefined> {
    try {
      if (ref === undefined)
        return await (await this.context.requireTab().document()).call("placeOf", null);
      const { document, id } = this.context.refs.require(ref);
      return await document.call("placeOf", id);
    } catch {
      // The step meets the same obstacle, and reports it.
      return undefined;
    }
  }

  #locator(placed: Placed | undefined): Locator | undefined {
    if (!placed) return undefined;
    const { origin, role, name, section, row } = placed.locator;
    return {
      origin: this.#mask(origin),
      role,
      name: this.text(name),
      section: section && this.text(section),
      row: row?.map((each) => this.text(each)),
    };
  }

  #mask(text: string): string {
    return this.#typed.mask(this.context.secrets.mask(text));
  }
}
