import { scheme, secretName } from "#contracts/secret-names.ts";
import { redact, redactNamed, secretValuesIn } from "#runtime/secrets.ts";

const mark = "[redacted]";
/** Of all the words together. */
const shownCharacters = 2000;
/** Further than is shown, so that a secret which the cut would split is still recognised. */
const searchedCharacters = 2 * shownCharacters;

/** It holds nothing that a shell acts on, so that no command can hide behind the mask. */
const plain = "[^\\n\"'`&;|<>()]";
const value = `(?:"${plain}*"|'${plain}*'|(?:(?!\\s)${plain})+)`;
const introductions = [
  `${secretName}["']?=`,
  `${secretName}["']?: ?(?:${scheme})?`,
  `--[\\w-]{0,40}${secretName} +(?!-)`,
  "(?:^| )(?:-u|--user) [\\w.@-]{1,100}:(?!\\d+\\b)",
];
const namedSecret = new RegExp(`(${introductions.join("|")})${value}`, "gi");
const secretFlag = new RegExp(`^--?[\\w-]{0,40}${secretName}$`, "i");
const passwordInAddress = /(:\/\/[^\s:/@]*:)[^\s/]+(?=@)/g;

/** The values in an environment that are named like secrets. Short ones would match by chance. */
export function secretsIn(env: Record<string, string | undefined>): string[] {
  return secretValuesIn(env).filter(({ length }) => length >= 8);
}

export function maskKnown(argv: string[], secrets: string[]): string[] {
  const longestFirst = secrets.filter(Boolean).toSorted((a, b) => b.length - a.length);
  return argv.map((word) =>
    longestFirst.reduce((text, secret) => text.replaceAll(secret, mark), word),
  );
}

/** A command as it may be shown: of bounded length, and without what looks like a secret. */
export function maskArgv(argv: string[]): string[] {
  const shown: string[] = [];
  let room = shownCharacters;
  for (const [index, word] of argv.entries()) {
    const masked = maskWord(word.slice(0, searchedCharacters), argv[index - 1] ?? "");
    if (masked.length > room || word.length > searchedCharacters)
      return [...shown, `${masked.slice(0, Math.max(room, 0))}…`];
    shown.push(masked);
    room -= masked.length + 1;
  }
  return shown;
}

function maskWord(word: string, previous: string): string {
  if (secretFlag.test(previous) && !word.startsWith("-")) return mark;
  if (/^(-u|--user)$/.test(previous)) return word.replace(/:(?!\d+$).+/s, `:${mark}`);
  return redactNamed(redact(word), namedSecret).replace(passwordInAddress, `$1${mark}`);
}
