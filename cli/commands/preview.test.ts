import { expect, test } from "vitest";
import { notListening } from "./preview.ts";

test("a server that misses the chosen port is not said to listen on none", () => {
  expect(notListening({})).toBe("It listens on no port yet.");
  expect(notListening({ chosenPort: 5199 })).toMatch(/^It does not listen on port 5199 yet/);
});
