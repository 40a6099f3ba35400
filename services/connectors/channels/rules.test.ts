import fc from "fast-check";
import { expect, test } from "vitest";
import { Pace } from "./pace.ts";
import { parse, parsePress } from "./parse.ts";
import { reaches, standingOf } from "./reach.ts";
import { endOf, mask, revealControls, split } from "./text.ts";
import { waitOf } from "./http.ts";

const seeded = { seed: 11, numRuns: 200 };

test("parts fit, join to the text, and cut no character", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", "\n", "语", "🚢", " "),
    maxLength: 300,
    size: "max",
  });
  fc.assert(
    fc.property(text, fc.integer({ min: 8, max: 60 }), (whole, limit) => {
      const parts = split(whole, (part) => Buffer.byteLength(part) <= limit);
      expect(parts.join("")).toBe(whole);
      expect(
        parts.filter((part) => Buffer.byteLength(part) > limit || !part.isWellFormed()),
      ).toEqual([]);
    }),
    seeded,
  );
});

const value = "s3cr3tVALUE".repeat(4);

test.for([
  `https://api.example/bot123456789:${value}/getMe`,
  `xoxb-${value}`,
  `ghp_${value}`,
  `export DATABASE_PASSWORD=${value}`,
  `{"api_key": "${value}"}`,
  `token: ${value}`,
  `credentials = Login(token="${value}")`,
  `login --password ${value}`,
  `postgres://app:${value}@db/app`,
  `Authorization: Bearer ${value}`,
  `-----BEGIN OPENSSH PRIVATE KEY-----\n${value}`,
])("%s is masked", (text) => {
  expect(mask(text)).not.toContain("s3cr3t");
});

test.for([
  "npm test -- --watch",
  "TOKEN=$TOKEN make deploy",
  "The token: it expired",
  "git@example.com:a/b.git",
  "https://example.com:8080/a@b",
])("%s is left alone", (text) => expect(mask(text)).toBe(text));

test("cutting an answer leaves no end of a secret, wherever the cut falls", () => {
  for (let length = 1; length < 70; length++)
    expect(endOf(`a key sk-${value} is here`, length)).not.toMatch(/VALUE/);
});

test("what could hide text is spelled out", () => {
  expect(revealControls("a\r\nb\rc\u202e\u{e0041}\ud83d 👩‍💻")).toBe(
    "a\nb\\u{d}c\\u{202e}\\u{e0041}\\u{d83d} 👩‍💻",
  );
});

test.for([
  ["/task  two\nlines ", "/", { command: "task", text: "two\nlines" }],
  ["／Status", "/", { command: "status", text: "" }],
  ["@Bot /deny abc", "/", { command: "deny", text: "abc" }],
  ["Bosun", "bosun", { command: "help", text: "" }],
  ["bosuns are busy", "bosun", undefined],
  ["see /task", "/", undefined],
])("%j under the prefix %s", ([message, prefix, parsed]) => {
  expect(parse(message, prefix)).toEqual(parsed);
});

test("a button can carry no other command", () => {
  expect(parsePress("deny abc")).toEqual({ command: "deny", text: "abc" });
  for (const forged of ["task rm", "approve", "approve abc always"])
    expect(parsePress(forged)).toBeUndefined();
});

test("empty lists admit nobody but the bound chat", () => {
  const owner = { sender: "1", chat: "1", group: false };
  const none = { senders: [], groups: [] };
  expect(standingOf(none, owner)).toBe("stranger");
  expect(standingOf({ ...none, bound: owner }, owner)).toBe("known");
  expect(standingOf({ ...none, bound: owner }, { ...owner, chat: "-5", group: true })).toBe(
    "stranger",
  );
});

test("a folder reaches what is inside it, on its own machine", () => {
  const channel = { folders: ["/srv/app", "@pc:C:\\Code"] };
  const places = [
    "/srv/app/web",
    "@pc:c:\\code\\x",
    "/srv/apple",
    "/srv/app/../etc",
    "@box:/srv/app",
    undefined,
  ];
  expect(places.map((place) => reaches(channel, place))).toEqual([
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});

test("no span ever holds more messages than its rate", () => {
  const rates = [
    [3, 100],
    [5, 1000],
  ];
  fc.assert(
    fc.property(fc.array(fc.nat(300), { maxLength: 40 }), (gaps) => {
      const [pace, times] = [new Pace(), []];
      for (const gap of gaps) {
        const now = (times.at(-1) ?? 0) + gap;
        times.push(now + pace.wait("chat", rates, now));
        pace.count("chat", rates, times.at(-1));
      }
      for (const [count, span] of rates)
        expect(times.filter((time, index) => time - times[index - count] < span)).toEqual([]);
    }),
    seeded,
  );
});

test("retry-after is seconds or a date", () => {
  expect([
    waitOf("1.5"),
    waitOf(null),
    waitOf("soon"),
    waitOf("Thu, 01 Jan 2015 00:00:00 GMT"),
  ]).toEqual([1500, undefined, undefined, 0]);
});
