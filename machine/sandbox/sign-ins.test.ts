import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { seatbelt } from "./seatbelt.ts";
import { signInRules } from "./sign-ins.ts";

function newHome(): string {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "bosun-sign-ins-")));
  onTestFinished(() => rmSync(home, { recursive: true }));
  return home;
}

test("on macOS npm's file is refused, and npm is told of a copy without the credentials", async () => {
  const home = newHome();
  const kept = ["@a:registry=http://localhost/", "//b/:_authToken=${TOKEN}", "save-exact=true"];
  const lost = ["//a/:_authToken=one", "_auth = two", "# //a/:_password=three", 'key="four"'];
  writeFileSync(join(home, ".npmrc"), [...lost, ...kept].join("\r\n"));
  const program = { command: "agent", args: [], cwd: home, env: { HOME: home } };
  const rules = await signInRules(home, program.env);
  const { args, env } = await seatbelt.wrap(program, { rules, temp: home, sockets: false }, home);
  expect(args[1]).toContain('(deny file-read-data file-write* (subpath (param "P0")))');
  expect(args).toContain(`P0=${home}/.npmrc`);
  expect(readFileSync(env.npm_config_userconfig, "utf8").trim().split("\r\n")).toEqual(kept);
});

test("a linked file is hidden where it really is, unless it is one of the project's", async () => {
  const home = newHome();
  const dotfiles = join(home, "dotfiles");
  mkdirSync(dotfiles);
  writeFileSync(join(dotfiles, "netrc"), "made up");
  symlinkSync("dotfiles/netrc", join(home, ".netrc"));
  expect(await signInRules(home, {})).toMatchObject([{ path: join(dotfiles, "netrc") }]);
  expect(await signInRules(home, {}, dotfiles)).toEqual([]);
});
