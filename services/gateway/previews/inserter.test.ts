import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ScriptInserter, pageScriptPath } from "./inserter.ts";

test.each([
  '<!DOCTYPE html>\r\n<!-- <head> é -->\r\n<html lang="en"><HEAD>|<title>é</title>',
  "<!doctype html>|<header>é</header>",
  "|plain",
])("the script goes to the mark in %j, however the page is cut", async (marked) => {
  const page = Buffer.from(marked.replace("|", ""));
  const wanted = marked.replace("|", `<script src="${pageScriptPath}"></script>`);
  const property = fc.asyncProperty(fc.array(fc.nat(page.length)), async (cuts) => {
    const starts = [0, ...cuts].toSorted((a, b) => a - b);
    const chunks = starts.map((start, index) => page.subarray(start, starts[index + 1]));
    expect(await text(Readable.from(chunks).pipe(new ScriptInserter()))).toBe(wanted);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
