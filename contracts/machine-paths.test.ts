import { expect, test } from "vitest";
import { folderOn } from "./machine-paths.ts";

const ssh = (runtime, home) => ({ id: "box", route: { kind: "ssh", runtime }, system: { home } });
const [linux, windows] = [ssh("posix", "/home/ann"), ssh("windows", "C:\\Users\\ann")];
const mounts = [
  { host: "/src/app", machine: "/workspaces/app" },
  { host: "/src/app/data/", machine: "/data" },
  { host: "D:\\Work", machine: "/work" },
];
const container = { id: "box", route: { kind: "prefix", mounts }, folder: "/workspaces/app" };

test.each([
  [linux, "/srv/it's $a", "/srv/it's $a"],
  [linux, undefined, "/home/ann"],
  [windows, "~/app/web", "C:\\Users\\ann\\app\\web"],
  [windows, "d:/app", "d:/app"],
  [windows, "\\\\server\\share\\app", "\\\\server\\share\\app"],
  [container, undefined, "/workspaces/app"],
  [container, "/src/app/web/", "/workspaces/app/web"],
  [container, "/src/app/data/x", "/data/x"],
  [container, "/src/apple", "/src/apple"],
  [container, "/src/app/../other", "/src/app/../other"],
  [container, "d:/work\\Web", "/work/Web"],
])("maps case %#", (machine, given, expected) => {
  expect(folderOn(machine, given)).toBe(expected);
  expect(folderOn(machine, expected)).toBe(expected);
});

test.each([
  [linux, "C:\\app"],
  [linux, "app"],
  [windows, "/home/ann"],
  [windows, "C:app"],
  [windows, "\\app"],
  [container, "E:\\app"],
])("refuses case %#", (machine, given) => {
  expect(() => folderOn(machine, given)).toThrow(/takes whole (POSIX|Windows) paths/);
});

test("a Windows path in WSL is refused, with the one that was probably meant", () => {
  const refusal = expect.objectContaining({ hint: expect.stringContaining("/mnt/c/Users/ann") });
  expect(() => folderOn(ssh("wsl"), "C:\\Users\\ann")).toThrow(refusal);
});
