import { Transform, type TransformCallback } from "node:stream";

export const pageScriptPath = "/__bosun/page.js";
const tag = Buffer.from(`<script src="${pageScriptPath}"></script>`);
/** All that may come before a script without changing how the page is parsed. */
const opening = /^(?:\xef\xbb\xbf|\s|<!--[^]*?-->|<!doctype[^>]*>|<(?:html|head)(?:\s[^>]*)?>)*/i;
const longestOpening = 16_384;

/** Puts Bosun's script ahead of a page's own, and holds back nothing after that. */
export class ScriptInserter extends Transform {
  #held: Buffer | undefined = Buffer.alloc(0);

  override _transform(chunk: Buffer, _encoding: string, done: TransformCallback): void {
    if (!this.#held) return done(null, chunk);
    this.#held = Buffer.concat([this.#held, chunk]);
    this.#insert(this.#held.length >= longestOpening);
    done();
  }

  override _flush(done: TransformCallback): void {
    this.#insert(true);
    done();
  }

  #insert(now: boolean): void {
    const held = this.#held;
    if (!held?.length) return;
    const text = held.toString("latin1", 0, longestOpening);
    const at = opening.exec(text)?.[0].length ?? 0;
    const rest = text.slice(at);
    if (!now && (rest.startsWith("<!--") || !rest.includes(">"))) return;
    this.push(Buffer.concat([held.subarray(0, at), tag, held.subarray(at)]));
    this.#held = undefined;
  }
}
