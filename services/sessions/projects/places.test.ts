import { expect, test } from "vitest";
import { holdsPlace, pathsAt } from "./places.ts";

test.each([
  ["@box:/srv/app", "@box:/srv/app/src", true],
  ["@box:/srv/app", "@box:/srv/apple", false],
  ["@box:/srv/app", "/srv/app", false],
  ["@box:/srv/app", "@other:/srv/app", false],
  ["@win:C:\\App", "@win:c:\\app\\src", true],
  ["@win:C:\\App", "@win:D:\\App", false],
  ["@win:C:\\App\\src", "@win:C:\\App", false],
])("%s holds %s: %s", (folder, place, expected) => {
  expect(holdsPlace(folder, place)).toBe(expected);
});

test("a path on Windows is resolved as Windows would, whatever the host is", () => {
  expect(pathsAt("@win:C:\\App").resolve("C:\\App", "src/a.ts")).toBe("C:\\App\\src\\a.ts");
});
