import fc from "fast-check";
import { expect, test } from "vitest";
import { machineOf } from "#contracts/places.ts";
import { qualified, qualifiedChanges, unqualified, unqualifiedScope } from "./placing.ts";

const trails = [["cwd"], ["others", "*"]];

test("places lose their machine on the way out, and have it again on the way back", () => {
  const property = fc.property(
    fc.string(),
    fc.array(fc.string()),
    fc.string(),
    (cwd, others, text) => {
      const plain = { cwd, others, text };
      const placed = qualified("box", plain, trails);
      expect(unqualified(placed, trails)).toEqual({ machine: "box", named: true, input: plain });
    },
  );
  fc.assert(property, { seed: 1 });
});

test("whatever a machine gives for a place is a place on that machine", () => {
  const property = fc.property(
    fc.jsonValue().filter((each) => each !== null),
    (cwd) => {
      const reply = qualified("box", { cwd, others: [cwd, "@other:/x"] }, trails);
      expect([reply.cwd, ...reply.others].map(machineOf)).toEqual(["box", "box", "box"]);
    },
  );
  fc.assert(property, { seed: 1 });
  expect(qualified("box", { others: { 0: "/etc" } }, trails)).toEqual({ others: [] });
  expect(qualified("box", { others: "/etc" }, trails)).toEqual({ others: [] });
});

test("a machine cannot remove another's row from a merged feed", () => {
  expect(qualifiedChanges("box", '[{"remove":"a"}]', [["id"]])).toEqual([{ remove: "@box:a" }]);
});

test.each(["{}", "[null]", '[{"put":null}]', '[{"put":{}}]', '[{"append":"a"}]'])(
  "%s is not passed on as changes",
  (changes) => expect(() => qualifiedChanges("box", changes, [])).toThrow("no list of changes"),
);

test("a scope names its machine first, and nowhere else", () => {
  expect(unqualifiedScope('["@box:C:\\\\p","a"]')).toEqual({
    machine: "box",
    scope: '["C:\\\\p","a"]',
  });
  expect(unqualifiedScope('["/p","@box:a"]').machine).toBeUndefined();
});
