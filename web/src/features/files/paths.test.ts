import fc from "fast-check";
import { expect, test } from "vitest";
import { addressInEditor, addressOnMachine } from "./editorAddress.ts";
import { lineOfEdit, placeNamedBy, projectPath, splitAtPlaces } from "./paths.ts";

const placesIn = (text: string) => splitAtPlaces(text).flatMap(({ place }) => place ?? []);

test("prose gives up its paths, without the punctuation around them", () => {
  expect(placesIn("See src/a.ts:12, (lib/é.c) and main.py:3:7. 在docs/x.md#L4。b.ts(2,9)")).toEqual(
    [
      { path: "src/a.ts", line: 12 },
      { path: "lib/é.c" },
      { path: "main.py", line: 3, column: 7 },
      { path: "docs/x.md", line: 4 },
      { path: "b.ts", line: 2, column: 9 },
    ],
  );
  expect(placesIn("Node.js and/or 1/2.5, e.g. example.com/a.html, db.local:5432")).toEqual([]);
});

test("in code a familiar name is a file, and a method is not", () => {
  const named = ["package.json", "console.log", ".ts", "cat a/b.ts", "app/[id]/页.tsx", "*.ts"];
  expect(named.filter((word) => placeNamedBy(word, true))).toEqual([named[0], named[4]]);
});

test("cutting loses no text", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "/", ".ts", ".", ":1", " ", "中") });
  const joined = (text: string) => splitAtPlaces(text).reduce((all, part) => all + part.text, "");
  fc.assert(
    fc.property(texts, (text) => joined(text) === text),
    { seed: 1 },
  );
});

test("a path is made relative, unless it leaves the project", () => {
  const inside = ["/p/a/b", "./a//b", "a/c/../b"].map((path) => projectPath("/p", path));
  expect([...inside, projectPath("C:\\p", "C:\\p\\a\\b")]).toEqual(Array(4).fill("a/b"));
  const outside = ["/p2/a", "../a", "/p/../a", "~/a"];
  expect(outside.flatMap((path) => projectPath("/p", path) ?? [])).toEqual([]);
});

test("an edit is found from a piece of the file, even after later edits around it", () => {
  expect(lineOfEdit("1\n2\nsame\nnew\n", "same\nold", "same\nnew")).toBe(4);
  expect(lineOfEdit("1\nother\nnew\n", "same\nold", "same\nnew")).toBe(3);
  expect(lineOfEdit("1\n", "old", "new")).toBeUndefined();
});

test("an editor's address keeps odd characters in the path", () => {
  expect(addressInEditor("zed", "/p q", { path: "a#?.ts", line: 3 })).toBe(
    "zed://file/p%20q/a%23%3F.ts:3:1",
  );
  expect(addressInEditor("vscode", "C:\\p", { path: "a.ts" })).toBe("vscode://file/C:/p/a.ts");
});

test("a file on another machine opens by the editor's remote link, or through a mount", () => {
  const file = { path: "a b.ts" };
  const ssh = { kind: "ssh", host: "box", user: "me", port: 2222, runtime: "posix" };
  const mounts = [{ host: "/home/me/app", machine: "/work/" }];
  const cases = [
    ["vscode", ssh, file, "vscode://vscode-remote/ssh-remote+me@box:2222/work/p/a%20b.ts:1:1"],
    ["zed", ssh, file, "zed://ssh/me@box:2222/work/p/a%20b.ts"],
    [
      "cursor",
      { kind: "wsl", distribution: "Debian" },
      { path: "src", folder: true },
      "cursor://vscode-remote/wsl+Debian/work/p/src",
    ],
    ["vscode", { kind: "prefix", mounts }, file, "vscode://file/home/me/app/p/a%20b.ts"],
    ["vscode", { kind: "prefix", mounts: [] }, file, undefined],
    ["vscode", { ...ssh, runtime: "wsl" }, file, undefined],
  ];
  for (const [editor, route, target, address] of cases)
    expect(addressOnMachine(editor, route, "/work/p", target)).toBe(address);
  expect(projectPath("@box:/work/p", "/work/p/src/a.ts")).toBe("src/a.ts");
});
