import { BosunError } from "#contracts/errors.ts";
import type { PageDocument } from "../page/document.ts";

export interface Target {
  ref: string;
  document: PageDocument;
  id: number;
}

export function staleRef(ref: string, why = "its element is no longer on the page"): BosunError {
  return new BosunError("conflict", `${ref} is stale: ${why}.`, "Observe or find it again.");
}

/** A context's references. None is given twice, so an old one can never mean something else. */
export class Refs {
  readonly #documents = new Map<PageDocument, Map<number, string>>();
  readonly #targets = new Map<string, Target>();

  constructor(public given = 0) {}

  of(document: PageDocument, id: number): string {
    const refs = this.#documents.get(document) ?? this.#add(document);
    const ref = refs.get(id) ?? `e${++this.given}`;
    refs.set(id, ref);
    this.#targets.set(ref, { ref, document, id });
    return ref;
  }

  require(given: string): Target {
    const number = Number(/^\[?(?:ref=|@)?e(\d+)\]?$/.exec(given.trim())?.[1]);
    const target = this.#targets.get(`e${number}`);
    if (target && !target.document.gone) return target;
    if (number <= this.given) throw staleRef(`e${number}`, "its page is no longer loaded");
    const hint = "Observe the page, and use what follows `ref=`, such as e12.";
    throw new BosunError("not_found", "There is no such reference.", hint);
  }

  #add(document: PageDocument): Map<number, string> {
    for (const [old, refs] of this.#documents) {
      if (!old.gone) continue;
      for (const ref of refs.values()) this.#targets.delete(ref);
      this.#documents.delete(old);
    }
    const refs = new Map<number, string>();
    this.#documents.set(document, refs);
    return refs;
  }
}
