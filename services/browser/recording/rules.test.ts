import { expect, test } from "vitest";
import { fitsPage, patternOf } from "#contracts/step-wording.ts";
import { faultsOf, linked } from "./chain.ts";
import { compare } from "./compare.ts";
import { asksForSecret, cleanAddress } from "./redaction.ts";

const site = "https://shop.test";

function record(attempt, ...steps) {
  const usual = { kind: "step", step: { action: "reload" }, outcome: "done", milliseconds: 1 };
  const all = [
    { kind: "start", attempt },
    ...steps.map((step) => ({ ...usual, page: `${site}/orders/1`, ...step })),
    { kind: "end" },
  ];
  const events = [];
  for (const event of all) events.push(linked(events.at(-1)?.hash ?? "", { at: 0, ...event }));
  return { events, faults: [] };
}

test.each([
  ["https://ada:pw@shop.test/my-first-post-2024", "/my-first-post-2024"],
  [`${site}/a?code=12&q=&bare`, "/a?code=[withheld]&q=&[withheld]"],
  [`${site}/#access_token=abc`, "/#access_token=[withheld]"],
  [`${site}/#/inbox?key=abc`, "/#/inbox?key=[withheld]"],
  [`${site}/reset/83127`, "/reset/[withheld]"],
  [`${site}/d/9f8e7d6c5b4a39281706/edit`, "/d/[withheld]/edit"],
])("%s is kept as %s", (address, kept) => {
  expect(cleanAddress(address)).toBe(site + kept);
});

test("a code that signs in is a secret, and a postal code is not", () => {
  const secret = ["Enter the 6-digit code", "SMS code", "Sign-in code", "Recovery phrase", "PIN"];
  expect([...secret, "Postal code", "Passenger", "Shipping"].filter(asksForSecret)).toEqual(secret);
});

test("dropping, changing or repeating any event is noticed", () => {
  const { events } = record("a", {}, {}, {});
  expect(faultsOf({ events })).toEqual([]);
  for (const [index, event] of events.entries())
    for (const instead of [[], [{ ...event, at: 1 }], [event, event]])
      expect(faultsOf({ events: events.toSpliced(index, 1, ...instead) })).toHaveLength(1);
});

test("a page's pattern lets only its numbers vary", () => {
  const pattern = patternOf(`${site}/orders/12?x=1`);
  const pages = [`${site}/orders/7/`, `${site}/login/7`, "https://other.test/orders/7"];
  expect(pages.map((page) => fitsPage(pattern, page))).toEqual([true, false, false]);
});

test.each([
  [[{ page: `${site}/login` }], "ended on"],
  [[{ outcome: "refused" }, {}], "steps failed"],
  [[{ page: "https://other.test/" }, {}], "went to"],
  [[{ allowedBy: "laptop" }], "sensitive act"],
  [[{ status: 500 }], "HTTP 500"],
])("a candidate with %j fails", (steps, reason) => {
  expect(compare(record("a", {}), record("b", ...steps))).toMatchObject({
    passed: false,
    reasons: [expect.stringContaining(reason)],
  });
});
