import { createHash, randomBytes } from "node:crypto";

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

/** How the name of a variable, field, flag or header ends if it holds a secret. Match it in any case. */
export const secretName =
  "(?:password|passwd|passphrase|secret|token|credentials?|authorization|cookie|(?:api|access|private|secret|[_-])key)";
/** What stands between such a name and the secret in a header. */
export const scheme = "(?:basic|bearer|token) ";
const endsLikeSecret = new RegExp(`${secretName}$`, "i");

/** The values of the variables whose names say that they are secret. */
export function secretValuesIn(env: Record<string, string | undefined>): string[] {
  return Object.entries(env).flatMap(([name, value]) =>
    value && endsLikeSecret.test(name) ? [value] : [],
  );
}
