import { secretName as usualName } from "#contracts/secret-names.ts";
import { redact, redactNamed } from "../secrets.ts";

export interface Personal {
  /** Replaced wherever they occur, by what stands in for each. */
  texts: Map<string, string>;
  /** Replaced only as whole words. */
  words: Map<string, string>;
}

const mask = "[redacted]";
const secretName = `(?:${usualName}|_pass|_pwd)`;
const secretValue = `(?:"[^"]*"|'[^']*'|[^\\s&,;]+)`;

const secretShapes: [RegExp, string][] = [
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g, mask],
  [/\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*/g, mask],
  [/\b(?:A[KS]IA[\dA-Z]{16}|(?:xox[a-z]|xapp|glpat)-[\w-]{10,}|npm_\w{30,})/g, mask],
  // A Telegram bot's token, which its addresses hold.
  [/(?<!\d)\d{6,12}:[\w-]{30,}/g, mask],
  [/(?<=\bBasic )[\w+/=]{8,}/g, mask],
  // These headers' values have several words.
  [/(\b(?:authorization|cookie): {0,3})[^\n"']+/gi, `$1${mask}`],
];
const namedShapes = [
  `(${secretName}["']?\\s{0,3}[=:]\\s{0,3})${secretValue}`,
  `((?<![\\w-])--[\\w-]{0,30}${secretName} )${secretValue}`,
].map((shape) => new RegExp(shape, "gi"));
const personalShapes: [RegExp, string][] = [
  // Of an address only the host stays, as a webhook's path is its secret. A stack names files so.
  [/(?<=\w)(?<!file):\/\/(?:[^\s/]*@)?([^\s/?#"']+)[^\s"']*/g, "://$1"],
  [/(?<![\w.+-])[\w.+-]{1,64}@[a-z][\w-]*(?:\.[\w-]+)*/gi, "[address]"],
  [/\b(?!127\.)\d{1,3}(?:\.\d{1,3}){3}\b/g, "[ip]"],
];

const isSecretName = new RegExp(`${secretName}$`, "i");
const escaped = (text: string): string => text.replace(/[^\w\s]/g, "\\$&");

/** Makes JSON of a value, less secrets and what names a person. It goes further than the logs do. */
export function anonymizer({
  texts,
  words,
}: Personal): (value: unknown, indent?: number) => string {
  const longestFirst = [...texts].toSorted(([a], [b]) => b.length - a.length);
  const names = [...words].map(([word, standIn]): [RegExp, string] => [
    new RegExp(`(?<![\\w-])${escaped(word)}(?![\\w-])`, "gi"),
    standIn,
  ]);
  const clean = (given: string): string => {
    let text = given;
    for (const [known, standIn] of longestFirst) text = text.replaceAll(known, standIn);
    text = redact(text);
    for (const [shape, standIn] of secretShapes) text = text.replace(shape, standIn);
    text = namedShapes.reduce(redactNamed, text);
    for (const [shape, standIn] of [...personalShapes, ...names])
      text = text.replace(shape, standIn);
    return text;
  };
  const replace = (name: string, value: unknown): unknown => {
    if (isSecretName.test(name)) return mask;
    return typeof value === "string" ? clean(value) : value;
  };
  return (value, indent) => JSON.stringify(value, replace, indent);
}
