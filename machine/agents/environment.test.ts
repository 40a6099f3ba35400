import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { type Layer, environmentOf, keysOf, readEnvFile } from "./environment.ts";

const folder = mkdtempSync(join(tmpdir(), "bosun-env-"));
afterAll(() => rmSync(folder, { recursive: true }));

let files = 0;
function fileWith(content: string | Buffer): string {
  const path = join(folder, `${++files}.env`);
  writeFileSync(path, content);
  return path;
}

function profile(parts: Partial<Layer>): Layer {
  return { variables: {}, envFiles: [], keyCommands: {}, ...parts };
}

test.for([
  ["a BOM and CRLF", '\uFEFFA=1\r\nB="2"\r\n', { A: "1", B: "2" }],
  ["indents and comments", "  A=1\n  # c\n  \n  export B = 2 # d\n# e=f", { A: "1", B: "2" }],
  ["an empty value and a space", "A= \nB=2", { A: "", B: "2" }],
  ["only comments", "\n  # A=1\n", {}],
  ["a value of several lines", 'A="x\n  # y=1"\nB=$A', { A: "x\n  # y=1", B: "$A" }],
] as const)("reads a file with %s", async ([, text, variables]) => {
  expect(await readEnvFile(fileWith(text))).toEqual(variables);
});

test.for(["utf16le", "latin1"] as const)("refuses a file in %s", async (encoding) => {
  const file = fileWith(Buffer.from("NAME=Zoë\n", encoding));
  await expect(readEnvFile(file)).rejects.toThrow("is not UTF-8");
});

test.for(["dummy-key\n", "set A=1\r\n", '$env:A = "1"'])(
  "refuses %j, which sets nothing",
  async (text) => {
    await expect(readEnvFile(fileWith(text))).rejects.toThrow("sets no variable");
  },
);

test("each layer overrides those below it", async () => {
  const login = { A: "login", B: "login", C: "login", D: "login", E: "login" };
  const layers = [
    profile({ envFiles: [fileWith("C=file\nD=file\nE=file")], variables: { D: "set", E: "set" } }),
    profile({ envFiles: [fileWith("E=named")] }),
  ];
  expect(await environmentOf(login, { B: "bosun", C: "bosun" }, layers)).toEqual({
    A: "login",
    B: "bosun",
    C: "file",
    D: "set",
    E: "named",
  });
});

test("a named profile inherits as the default one does, unless it says otherwise", async () => {
  const login = { HOME: "/home/me", KEY: "mine" };
  const closed = profile({ inherit: false });
  expect(await environmentOf(login, {}, [closed, profile({})])).toEqual({ HOME: "/home/me" });
  expect(await environmentOf(login, {}, [closed, profile({ inherit: true })])).toEqual(login);
});

test("a key command is not run for a variable that a named profile sets", async () => {
  const print = (text: string): string[] => [process.execPath, "-p", JSON.stringify(text)];
  const layers = [
    profile({ keyCommands: { A: ["missing"], B: ["missing"], C: ["missing"], D: print("d") } }),
    profile({ variables: { A: "a" }, envFiles: [fileWith("B=b")], keyCommands: { C: print("c") } }),
  ];
  expect(await keysOf(layers, { environment: {}, folders: [] })).toEqual({ C: "c", D: "d" });
});
