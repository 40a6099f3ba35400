import { expect, test } from "vitest";
import type { MachineSettings } from "#contracts/machines.ts";
import { draftOf, settingsOf, splitAddress } from "./draft.ts";

test.for<MachineSettings>([
  { route: { kind: "ssh", host: "box", runtime: "posix" } },
  {
    route: {
      kind: "ssh",
      host: "pc",
      user: "A B",
      port: 2222,
      identity: "~/k",
      runtime: "wsl",
      distribution: "Debian",
    },
    folder: "/srv",
    node: "/opt/node",
  },
  { route: { kind: "ssh", host: "pc", vaultKey: "abc", runtime: "windows" } },
  { route: { kind: "wsl", distribution: "Ubuntu-24.04" } },
  {
    route: {
      kind: "prefix",
      command: ["docker", "exec", "-i", `it's "a" $name`, ""],
      cwd: "/a b",
      mounts: [{ host: "/a b", machine: "/w" }],
    },
  },
])("the form gives back the settings that it was opened with: %j", (settings) => {
  expect(settingsOf(draftOf(settings))).toEqual(settings);
});

test.for([
  ["box", { host: "box" }],
  ["ssh me@box", { host: "box", user: "me" }],
  ["ssh://me@corp@box:2222/", { host: "box", user: "me@corp", port: "2222" }],
  ["[::1]:22", { host: "::1", port: "22" }],
  ["fe80::1", {}],
] as const)("reads the address %s", ([text, parts]) => {
  expect(splitAddress(text)).toEqual(parts);
});
