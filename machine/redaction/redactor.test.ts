import fc from "fast-check";
import { expect, test } from "vitest";
import { Redactor, redactText } from "./redactor.ts";

const runs = { seed: 5, numRuns: 300 };
const cap = 2 ** 16;
const secrets = fc.oneof(
  fc.string({ unit: "grapheme-ascii", minLength: 8, maxLength: 60 }),
  fc.string({ unit: "binary", minLength: 8, maxLength: 30 }),
  fc.string({ unit: fc.constantFrom(...'%41\\n"&lt; +/?>\n'), minLength: 8, maxLength: 30 }),
);
const each = (text, pattern, escape) => text.replace(pattern, escape);
const unicode = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
const json = (text) => JSON.stringify(text).slice(1, -1);
const hex = (text) => Buffer.from(text).toString("hex");
const base64 = (text) => Buffer.from(text).toString("base64");

const encoders = {
  plain: (text) => text,
  hex,
  upperHex: (text) => hex(text).toUpperCase(),
  spacedHex: (text) => hex(text).match(/../g).join(" "),
  url: encodeURIComponent,
  lowerUrl: (text) => each(encodeURIComponent(text), /%../g, (code) => code.toLowerCase()),
  form: (text) => new URLSearchParams({ a: text }).toString().slice(2),
  everyByteUrl: (text) => each(hex(text), /../g, "%$&"),
  twiceUrl: (text) => encodeURIComponent(encodeURIComponent(text)),
  json,
  asciiJson: (text) => each(json(text), /[^ -~]|[<>&]/g, unicode),
  slashJson: (text) => json(text).replaceAll("/", "\\/"),
  twiceJson: (text) => json(json(text)),
  html: (text) => each(text, /[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`),
};
const encodings = fc.constantFrom(...Object.keys(encoders));

function redact(output, secret, cuts = [], limit = cap) {
  const bytes = Buffer.from(output);
  const redactor = new Redactor([secret], limit);
  const ends = [...cuts.map((cut) => cut % (bytes.length + 1)), bytes.length].sort((a, b) => a - b);
  ends.forEach((end, index) => redactor.add(bytes.subarray(ends[index - 1] ?? 0, end)));
  return redactor.finish();
}

test("a secret is masked whole in every encoding, however the output is split", () => {
  const property = fc.property(secrets, encodings, fc.array(fc.nat()), (secret, name, cuts) => {
    const output = `«before»${encoders[name](secret)}«after»`;
    expect(redact(output, secret, cuts)).toBe("«before»[redacted]«after»");
  });
  fc.assert(property, { ...runs, numRuns: 1500 });
});

test("base64 keeps no bit of a secret, at any alignment, URL-safe, wrapped or escaped", () => {
  const dressings = fc.constantFrom(
    (text) => text,
    (text) => text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""),
    (text) => text.match(/.{1,7}/g).join("\r\n"),
    (text) => json(text.match(/.{1,7}/g).join("\n")),
    encodeURIComponent,
  );
  const around = fc.nat(7).map((length) => "\u0001".repeat(length));
  const property = fc.property(secrets, around, around, dressings, (secret, head, tail, dress) => {
    const whole = base64(head + secret + tail);
    const from = Math.floor((head.length * 8) / 6);
    const to = Math.ceil(((head.length + Buffer.byteLength(secret)) * 8) / 6);
    const left = redact(dress(whole), secret).replace(/\s|\\n|=|%3D/g, "");
    const [before, after, ...more] = left.split("[redacted]");
    expect(more).toEqual([]);
    expect(decodeURIComponent(before).length).toBeLessThanOrEqual(from);
    expect(decodeURIComponent(after).length).toBeLessThanOrEqual(
      whole.replaceAll("=", "").length - to,
    );
  });
  fc.assert(property, runs);
});

test("the cut at the cap leaves no beginning of a secret, and nothing past the cap", () => {
  const property = fc.property(secrets, encodings, fc.nat(120), (secret, name, limit) => {
    const lead = "#=".repeat(20);
    const kept = redact(lead + encoders[name](secret) + lead.repeat(500), secret, [], limit);
    expect(`${lead}[redacted]${lead.repeat(3)}`.startsWith(kept)).toBe(true);
    expect(kept.length).toBeLessThanOrEqual(limit);
    expect(kept.length).toBeGreaterThanOrEqual(Math.min(limit, lead.length));
  });
  fc.assert(property, runs);
});

test("output without the secret is left alone, even if it holds most of it", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      const output = `${text} made-up-secret-1234`;
      expect(redact(output, "made-up-secret-12345")).toBe(output);
    }),
    runs,
  );
});

test("a writer that is cut off loses its unfinished line, and a key is masked line by line", () => {
  const redactor = new Redactor(["first-line-of-key\nsecond-line-of-key"], cap);
  redactor.add(Buffer.from("started\nkey: first-line-of-key\nsecond-li"));
  expect(redactor.finish({ cutOff: true })).toBe("started\nkey: [redacted]\n");
});

test("overlapping secrets, short ones, empty ones and UTF-16 are handled", () => {
  expect(redactText("abcdefghij 123", ["abcdefg", "efghij", "123", ""], cap)).toBe(
    "[redacted] [redacted]",
  );
  expect(redact(Buffer.from("made-up", "utf16le"), "made-up")).toBe("[redacted]");
});
