import { secretName } from "#contracts/secret-names.ts";
import { redact, redactNamed } from "#runtime/secrets.ts";

/** Beyond what logs are scrubbed of, as chat goes to a third party and holds an agent's own words. */
const secretShapes = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{0,50}-----|$)/,
  /(?<!\d)\d{6,12}:[\w-]{30,}/,
  /\b(?:xox[a-z]-|xapp-|whsec_|glpat-|npm_|hf_|[sr]k_(?:live|test)_)[\w+/=-]{16,}/,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/,
  /(?<=:\/\/[^\s/:@]{0,100}:)[^\s/@]{1,500}(?=@)/,
  /(?<=\bBasic )[A-Za-z0-9+/]{16,}={0,2}/,
];
const anySecret = new RegExp(secretShapes.map(({ source }) => source).join("|"), "g");
/** A value that is named as a secret. `$VARIABLE` only refers to one. */
const named = new RegExp(
  String.raw`(${secretName}["']?(?:=| = |": ?|: (?=\S*\d)|(?<=--[a-z-]{1,20}) ))("[^"$\n][^"\n]{0,500}"|'[^'\n]{1,500}'|[^\s"'$][^\s"']{3,})`,
  "gi",
);

export function mask(text: string, known: readonly string[] = []): string {
  const hidden = known.reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text);
  return redactNamed(redact(hidden.replace(anySecret, "[redacted]")), named);
}

/** Spells out what could hide or reorder a part of the text. Joiners stay, for emoji and some scripts. */
export function revealControls(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(
      /(?![\t\n\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029]/gu,
      (control) => `\\u{${control.codePointAt(0)?.toString(16)}}`,
    );
}

/** A word joiner shows as nothing, and no platform finds a mention across one. */
export function defuse(text: string): string {
  return text.replace(/@|<(?=at\b)/gi, "$&\u2060");
}

/** For a platform that reads all text as Markdown, and has no escapes. */
export function fenced(text: string): string {
  return `\`\`\`\n${defuse(text).replace(/`(?=`)/g, "`\u2060")}\n\`\`\``;
}

function headOf(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}

export function firstLine(text: string, length: number): string {
  const [line = ""] = text.trimStart().split("\n", 1);
  return line.length > length ? `${headOf(line, length - 1)}…` : line;
}

/** An answer ends with its conclusion. It is masked first, as a secret that is cut loses its shape. */
export function endOf(text: string, length: number): string {
  const masked = mask(text.slice(-length - 65_536)).trim();
  if (masked.length <= length) return masked;
  return `[The start is left out.]\n…${masked.slice(-length).replace(/^[\udc00-\udfff]/, "")}`;
}

/** Parts that each fit, and that joined give the text. A part ends with a line where it can, and has room for any two characters. */
export function split(text: string, fits: (part: string) => boolean): string[] {
  const parts: string[] = [];
  let rest = text;
  while (!fits(rest)) {
    let [good, bad] = [2, rest.length];
    while (bad - good > 1) {
      const middle = (good + bad) >> 1;
      if (fits(headOf(rest, middle))) good = middle;
      else bad = middle;
    }
    const head = headOf(rest, good);
    const line = head.lastIndexOf("\n") + 1;
    const part = line > head.length / 2 ? head.slice(0, line) : head;
    parts.push(part);
    rest = rest.slice(part.length);
  }
  return [...parts, rest];
}
