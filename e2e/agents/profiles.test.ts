import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Profile } from "#contracts/agents.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { about, writeProgram } from "./stand-ins.ts";

const host = sharedHost({
  env: { BOSUN_LOG: "debug", INHERITED: "yes", npm_lifecycle_event: "start" },
});

test("an agent inherits the user's variables, and none of Bosun's", async () => {
  const { env } = await about(host, { agent: "fault" });
  expect(env.INHERITED).toBe("yes");
  // The keeper's marker, by which it finds all that the agent started.
  expect(Object.keys(env).filter((name) => /^(BOSUN|GLIBC|NODE|npm)_/.test(name))).toEqual([
    "BOSUN_CHILD",
  ]);
  expect(JSON.stringify(env)).not.toContain(host.token);
});

test("a named profile lies on top of the default one", async () => {
  await host.addFaultAgent("layered", { SHARED: "default", ACCOUNT: "personal" });
  const cwd = host.folder();
  writeFileSync(join(cwd, "work.env"), "ACCOUNT=work\r\nFROM_FILE=file\r\nBOTH=file\r\n");
  const flags = ["--env-file", "work.env", "--env", "BOTH=variable", "--no-inherit"];
  const set = ["agents", "set", "layered", "--profile", "work"];
  expect(await host.json<Profile[]>([...set, ...flags], { cwd })).toMatchObject([
    { name: "default", inherit: true },
    { name: "work", inherit: false, variables: ["BOTH"], envFiles: [join(cwd, "work.env")] },
  ]);

  const work = (await about(host, { agent: "layered", profile: "work" })).env;
  expect(work).toMatchObject({
    SHARED: "default",
    ACCOUNT: "work",
    FROM_FILE: "file",
    BOTH: "variable",
  });
  expect(work).toMatchObject({ HOME: host.scratch.home, PATH: host.scratch.bin });
  expect(work.INHERITED).toBeUndefined();
  expect((await about(host, { agent: "layered" })).env.ACCOUNT).toBe("personal");

  rmSync(join(cwd, "work.env"));
  await expect(about(host, { agent: "layered", profile: "work" })).rejects.toThrow("work.env");
  expect(await host.json([...set, "--no-env-file", "--unset", "BOTH"])).toMatchObject([
    {},
    { envFiles: [], variables: [], inherit: false },
  ]);

  await host.json(["agents", "remove-profile", "layered", "work"]);
  await expect(about(host, { agent: "layered", profile: "work" })).rejects.toMatchObject({
    code: "not_found",
    hint: "Choose one of: default.",
  });
});

test("a key comes from a command, and no value reaches a client or a log", async () => {
  await host.addFaultAgent("keyed", { PLAIN: "plain-value" });
  const pass = join(host.scratch.bin, "pass");
  writeProgram(pass, '#!/bin/sh\necho "hunter2-for-$2"; echo "login: me"\n');
  await host.json(["agents", "key", "keyed", "API_KEY", "--", "pass", "show", "my account"]);
  expect((await about(host, { agent: "keyed" })).env.API_KEY).toBe("hunter2-for-my account");

  writeProgram(pass, "#!/bin/sh\necho hunter2; echo hunter2 >&2; exit 4\n");
  const failure = await about(host, { agent: "keyed" }).catch(String);
  expect(failure).toMatch(/API_KEY.*exited with status 4/);

  const shown = [failure, await host.call("agents.list", {}), host.logs()];
  expect(JSON.stringify(shown)).not.toMatch(/hunter2|plain-value/);
});

test("refuses a file that it cannot read, and changes nothing", async () => {
  const change = { agent: "fault", profile: "new", envFiles: [join(host.folder(), "none.env")] };
  await expect(host.call("agents.saveProfile", change)).rejects.toThrow("cannot be read");
  expect(await host.json(["agents", "profiles", "fault"])).toHaveLength(1);
});
