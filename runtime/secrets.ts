import { createHash, randomBytes } from "node:crypto";
import { secretName } from "#contracts/secret-names.ts";

/** Bosun's own credentials share a prefix, so that logs can be scrubbed of them. */
export function newSecret(): string {
  return `bsn_${randomBytes(32).toString("base64url")}`;
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("base64url");
}

const secretShapes = [
  /bsn_[\w-]{20,}/,
  // How every Ed25519 private key begins in base64.
  /MC4CAQAwBQYDK2VwBCIEI[\w+/]{43}/,
  // In JSON, a key that begins a line follows the letter of an escape.
  /(?:\b|(?<=\\[nrt]))(?:sk-|gh[opsu]_|github_pat_|xai-|AIza)[\w-]{16,}/,
  /(?<=\bBearer )[\w.~+/=-]{8,}/,
];
const anySecret = new RegExp(secretShapes.map((shape) => shape.source).join("|"), "g");

/** Masks Bosun's credentials, bus keys and the usual shapes of provider keys. */
export function redact(text: string): string {
  return text.replace(anySecret, "[redacted]");
}

/** No name of a secret, with what joins it to its value, is longer. */
const longestIntroduction = 24;

/**
 * Masks what follows the first group in each match of a global shape. One value can end in the
 * name of the next, as in `credentials = Login(token="…")`, so its end is searched again.
 */
export function redactNamed(text: string, shape: RegExp): string {
  let [masked, done] = ["", 0];
  for (let found; (found = shape.exec(text));) {
    const [start, end] = [found.index + (found[1]?.length ?? 0), shape.lastIndex];
    if (start > done) masked += `${text.slice(done, start)}[redacted]`;
    done = Math.max(done, end);
    shape.lastIndex = Math.max(start, end - longestIntroduction);
  }
  return masked + text.slice(done);
}

const endsLikeSecret = new RegExp(`${secretName}$`, "i");

/** The values of the variables whose names say that they are secret. */
export function secretValuesIn(env: Record<string, string | undefined>): string[] {
  return Object.entries(env).flatMap(([name, value]) =>
    value && endsLikeSecret.test(name) ? [value] : [],
  );
}
