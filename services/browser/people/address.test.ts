import { expect, test } from "vitest";
import { destinationOf } from "./address.ts";
import { hostsOf, isBlocked } from "./filter/hosts.ts";
import { safeName } from "./saving/downloads.ts";

const search = "https://search.test/?q=%s";

test.each([
  ["example.test/a b", "https://example.test/a%20b"],
  [" localhost:5173 ", "http://localhost:5173/"],
  ["HTTP://Example.test", "http://example.test/"],
  ["what is node.js", "https://search.test/?q=what%20is%20node.js"],
  ["TypeError: $& fails", "https://search.test/?q=TypeError%3A%20%24%26%20fails"],
])("the address bar takes %j to %s", (typed, url) => {
  expect(destinationOf(typed, search)).toBe(url);
});

test.each(["file:///notes.txt", "chrome://settings", "javascript:void(0)"])(
  "%s is refused",
  (typed) => {
    expect(() => destinationOf(typed, search)).toThrow("cannot open");
  },
);

test("each level of the filter blocks more, and spares the site that is visited", () => {
  const blocks = (filter, host, page = "news.test") =>
    isBlocked(hostsOf({ filter, blockedHosts: [] }), host, page);
  const levels = (host) => ["off", "balanced", "strict"].map((filter) => blocks(filter, host));
  expect(levels("a.doubleclick.net")).toEqual([false, true, true]);
  expect(levels("www.google-analytics.com")).toEqual([false, false, true]);
  expect(levels("socialmedia.net")).toEqual([false, false, false]);
  expect(blocks("strict", "api.mixpanel.com", "mixpanel.com")).toBe(false);
});

test("a page cannot choose a file's folder", () => {
  const names = ["../a.txt", "..", "C:\\é $x.pdf", "nul.txt"];
  expect(names.map(safeName)).toEqual(["_a.txt", "file", "C__é $x.pdf", "_nul.txt"]);
});
