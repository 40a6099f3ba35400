import fc from "fast-check";
import { expect, test } from "vitest";
import { quoteWithin } from "./text.ts";

const pieces = [
  '"',
  "\\",
  "\n",
  "\u2028",
  "\u200b",
  "[",
  "ref",
  "=",
  "e1]",
  "[ref=",
  " ",
  "界",
  "😀",
  "\ud83d",
];

test("quoted text is one string on one line, within its size, and holds no reference", () => {
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 80, size: "max" });
  fc.assert(
    fc.property(texts, fc.integer({ min: 20, max: 240 }), (parts, bytes) => {
      const quoted = quoteWithin(parts.join(""), bytes);
      expect(quoted).toMatch(/^"([^"\\\n\u2028]|\\.)*"$/);
      expect(quoted).not.toMatch(/\[ref=|ref=e\d/);
      expect(Buffer.byteLength(quoted)).toBeLessThanOrEqual(bytes);
    }),
    { seed: 8, numRuns: 500 },
  );
});
