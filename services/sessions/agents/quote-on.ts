import { quote, quotePosix } from "#machine/quote.ts";

/** One word of a command, for a person on a machine of that platform to paste. */
export function quoteOn(platform: string, word: string): string {
  if (platform === process.platform) return quote(word);
  return platform === "win32" ? `"${word}"` : quotePosix(word);
}
