import { expect, test } from "vitest";
import { failureHint } from "./refusals.ts";

test.each([
  ["EROFS: read-only file system, open '/srv/state'", "confine add goose FOLDER"],
  ["fatal: Unable to create '/srv/app/.git/gc.pid.lock': Read-only file system", "a terminal"],
  ["ENOENT: no such file or directory, open '/tmp/state/a'", "a /tmp of its own"],
  ["Error: listen EACCES: permission denied /tmp/tsx-1000/7.pipe", "--sockets"],
  ["npm error code E401", "confine add goose ~/.npmrc"],
  ["dial unix /srv/engine: socket: permission denied", "--sockets"],
  ["    _socket.socket.__init__(self, family, type, proto, fileno)\nPermissionError", "--sockets"],
  ["could not create Unix socket for address: Permission denied", "--sockets"],
])("%s has a next step", (message, step) => {
  expect(failureHint("goose", message)).toContain(step);
});

test.each([
  "sh: ./build: Permission denied",
  "Error: listen EACCES: permission denied 0.0.0.0:80",
  "ENOENT: no such file or directory, open '/srv/tmp/a'",
])("%s is not the sandbox's doing", (message) => {
  expect(failureHint("goose", message)).toBeUndefined();
});
