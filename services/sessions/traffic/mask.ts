import { scheme, secretName } from "#contracts/secret-names.ts";
import { redact, redactNamed } from "#runtime/secrets.ts";

/** Text may be JSON inside JSON, so a quote can follow any number of backslashes. */
const quote = String.raw`\\*"`;

/** In each, the first group is kept and the rest is the secret. */
const shapes = [
  // A JSON field, and a pair of name and value.
  String.raw`(${secretName}${quote}(?:, ?${quote}value${quote})? ?: ?${quote})[^"\\]+`,
  // A variable or a setting, as `env`, `.env`, TOML or YAML shows it.
  String.raw`(${secretName}(?: ?= ?|: )(?:\\+"|')?(?:${scheme})?)[^\s"'\\&]+`,
  // The password in an address.
  String.raw`(://[^\s"\\/:@]{1,100}:)[^\s"\\/@]+(?=@)`,
  String.raw`(PRIVATE KEY-----)(?:[\w+/= ]|\\+[nr])+(?=-----END)`,
].map((shape) => new RegExp(shape, "gi"));

/** A shorter value would match all over the place. */
const shortestSecret = 6;

/** Hides known values, known shapes of keys, and what is named as a secret. JSON stays valid. */
export function mask(line: string, known: string[] = []): string {
  let masked = line;
  for (const secret of known.filter(({ length }) => length >= shortestSecret)) {
    masked = masked.replaceAll(JSON.stringify(secret).slice(1, -1), "[redacted]");
  }
  return shapes.reduce(redactNamed, redact(masked));
}
