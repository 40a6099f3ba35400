import { mapTexts, placeholdersIn } from "./mcp-launch.ts";
import type { Launch } from "./mcp-servers.ts";
import { secretName, sureSecretName } from "./secret-names.ts";

// The clients import this, so it holds no schema.

const surelySecret = new RegExp(`${sureSecretName}$`, "i");
/** The short ones are safe to guess at in a whole name, though not in running text. */
const perhapsSecret = new RegExp(`(${secretName}|key|(^|_)(pat|pass|pwd|auth|sig))$`, "i");
const path = /^([~.]{0,2}[\\/]|[A-Za-z]:[\\/])/;

/** Where each finds a key inside a longer text. The first group is kept, and the second is the key. */
const shapes: [name: string, shape: RegExp][] = [
  ["TOKEN", /(\b(?:Bearer|Basic) )([\w.~+/=-]{8,})/g],
  ["PASSWORD", /(:\/\/[^\s:/@]*:)([^\s/@]+)(?=@)/g],
  ["API_KEY", /(^|[^\w-])((?:sk-|gh[opsu]_|github_pat_|xai-|xox[a-z]-|glpat-|AIza)[\w-]{16,})/g],
];
/** Some addresses are their own key. */
const randomSegment = /(\/)((?=[\w=-]*\d)(?=[\w=-]*[A-Za-z])[\w=-]{32,})(?=[/?]|$)/g;
const keyByItself = /^(?=\D*\d)[A-Za-z\d][A-Za-z\d+=]{31,}$|PRIVATE KEY-----/;
const queryPair = /([?&]([\w.-]{1,100})=)([^&#\s]+)/g;
/** `--api-key=x`, `API_KEY=x` and `X-Api-Key: x`. */
const namedWord = /^(-{0,2}([A-Za-z][\w-]{0,99})(?:=|: ?))(.+)$/s;

export function keyNameOf(text: string): string {
  const words = text.replace(/[^A-Za-z0-9]+/g, "_").replace(/^_|_$/g, "");
  return words
    .toUpperCase()
    .replace(/^(?=\d|$)/, "KEY_")
    .slice(0, 90);
}

/** A guess from the name, for a value that is not a switch or a file. */
export function looksSecret(name: string, value: string): boolean {
  if (/^(true|false|none|)$/i.test(value)) return false;
  const plain = keyNameOf(name);
  return surelySecret.test(plain) || (perhapsSecret.test(plain) && !path.test(value));
}

/** Replaces the keys that are written out in a launch by placeholders, and gives their values. */
export function liftKeys(given: Launch): { launch: Launch; keys: Record<string, string> } {
  const keys = new Map<string, string>();
  const taken = new Set(placeholdersIn(given));

  function lift(label: string, value: string): string {
    if (value.includes("${")) return value;
    let name = [...keys].find(([, known]) => known === value)?.[0];
    if (name === undefined) {
      name = keyNameOf(label);
      for (let count = 2; taken.has(name); count++) name = `${keyNameOf(label)}_${count}`;
      taken.add(name);
      keys.set(name, value);
    }
    return `\${${name}}`;
  }
  function named(name: string, value: string): string {
    if (!looksSecret(name, value)) return value;
    const [scheme = ""] = /^(Bearer|Basic|Token) +/i.exec(value) ?? [];
    return scheme + lift(scheme ? "TOKEN" : name, value.slice(scheme.length));
  }
  const record = (values: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, named(name, value)]));
  function argument(word: string, before = ""): string {
    if (/^--?\w[\w-]*$/.test(before) && !word.startsWith("-") && looksSecret(before, word))
      return named(before, word);
    return word.replace(namedWord, (_all, head, name, value) => head + named(name, value));
  }
  function inside(text: string): string {
    for (const [name, shape] of shapes)
      text = text.replace(shape, (_all, head, value) => head + lift(name, value));
    if (!/^https?:\/\//i.test(text)) return text;
    return text.replace(queryPair, (_all, head, name, value) => head + named(name, value));
  }

  const byName: Launch =
    given.type === "stdio"
      ? {
          ...given,
          env: record(given.env),
          args: given.args.map((word, index) => argument(word, given.args[index - 1])),
        }
      : {
          ...given,
          headers: record(given.headers),
          url: given.url.replace(randomSegment, (_all, head, key) => head + lift("URL_KEY", key)),
          clientSecret: given.clientSecret && lift("CLIENT_SECRET", given.clientSecret),
        };
  return { launch: mapTexts(byName, inside), keys: Object.fromEntries(keys) };
}

/** A guess at whether a variable is a secret or has one in it, by its name or by its value. */
export function holdsSecret(name: string, value: string): boolean {
  if (looksSecret(name, value) || keyByItself.test(value)) return true;
  if (/^https?:\/\//i.test(value) && value.search(randomSegment) >= 0) return true;
  const args = value.split(/\r?\n/);
  const { keys } = liftKeys({ type: "stdio", command: "", args, env: {}, inFolder: false });
  return Object.keys(keys).length > 0;
}
