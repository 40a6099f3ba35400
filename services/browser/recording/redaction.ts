import { withheld } from "#contracts/recording-limits.ts";
import { redact } from "#runtime/secrets.ts";

// What the recorder leaves out. These rules do no I/O.

const secretWords =
  /pass(word|wd|code|phrase)|pwd|secret|token|api[ _-]?key|private[ _-]?key|one-time|cc-|card[ _-]?(number|no)|(security|verification|confirmation|recovery|backup|access|auth\w*|digit|sms|log[ -]?in|sign[ -]?in|factor)[ _-]?code|(^|[^a-z])(pass|pin|t?otp|2fa|mfa|cv[cv]2?|iban|ssn)([^a-z]|$)|(seed|recovery) (phrase|words)|密码|验证码|卡号/i;

/** Whether a field or a question with these words takes a secret. */
export function asksForSecret(words: string): boolean {
  return secretWords.test(words);
}

/** Long, and unlike words. */
function looksRandom(part: string): boolean {
  if (/[\da-f]{8}(-[\da-f]{4}){3}/i.test(part)) return true;
  const mixed = (run: string): boolean => (run.match(/[a-z][A-Z]/g) ?? []).length >= 4;
  const runs = part.match(/[a-z\d]{16,}/gi) ?? [];
  if (runs.some((run) => /\d/.test(run) || mixed(run))) return true;
  return part.length >= 20 && /\d/.test(part) && /[a-z][A-Z]|[A-Z]\d/.test(part);
}

function cleanPath(path: string): string {
  const parts = path.split("/");
  const follows = (index: number): boolean =>
    /^(token|key|reset|verify|confirm|invite|magic)/i.test(parts[index - 1] ?? "") &&
    /\d/.test(parts[index] ?? "");
  return parts
    .map((part, index) =>
      looksRandom(part) || /[;=]/.test(part) || follows(index) ? withheld : part,
    )
    .join("/");
}

function cleanQuery(query: string): string {
  const cleanPair = (pair: string): string => {
    const [, name, value] = /^([^=]*)=(.*)/s.exec(pair) ?? [];
    if (name === undefined || looksRandom(name)) return withheld;
    return value ? `${name}=${withheld}` : pair;
  };
  return query && `?${query.split("&").map(cleanPair).join("&")}`;
}

/** Without credentials, the values of its query, or parts that could be tokens. */
export function cleanAddress(address: string): string {
  if (address === "about:blank") return address;
  if (!/^https?:/i.test(address) || !URL.canParse(address)) return withheld;
  const { origin, pathname, search, hash } = new URL(address);
  const [route = "", ...query] = hash.slice(1).split("?");
  const start = /^[^/]*=/.test(route) ? cleanQuery(route).slice(1) : cleanPath(route);
  const fragment = hash && `#${start}${cleanQuery(query.join("?"))}`;
  return origin + cleanPath(pathname) + cleanQuery(search.slice(1)) + fragment;
}

/** For any text: addresses in it are cleaned, and keys and card numbers left out. */
export function cleanText(text: string): string {
  const cleanOne = (address: string): string => {
    const clean = cleanAddress(address);
    return clean === `${address}/` ? address : clean;
  };
  return redact(text.replace(/https?:\/\/[^\s"]+/gi, cleanOne)).replace(
    /\b\d(?:[ -]?\d){12,18}\b/g,
    withheld,
  );
}
