import { redactText } from "#machine/redaction/redactor.ts";
import { longestText } from "../page/protocol.ts";

/** The values that the vault gave to one context. All text from its pages passes through here. */
export class Secrets {
  #values: string[] = [];

  get any(): boolean {
    return this.#values.length > 0;
  }

  /** A page's text reaches the service with its spaces squeezed. */
  add(value: string): void {
    const forms = [value, value.replace(/\s+/g, " "), value.toLowerCase(), value.toUpperCase()];
    this.#values = [...new Set([...this.#values, ...forms])];
  }

  /** Call it before cutting a text, since half of a secret is not recognised. */
  mask(text: string): string {
    return this.any && text ? redactText(text, this.#values, 0.9 * longestText) : text;
  }
}
