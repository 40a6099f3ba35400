import {
  appendFileSync,
  copyFileSync,
  existsSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { planRun } from "#machine/secret-run/plan-run.ts";
import { launch } from "./launch.ts";

const cwd = realpathSync(mkdtempSync(join(tmpdir(), "bosun run é$")));
afterAll(() => rmSync(cwd, { recursive: true }));

function write(name, text) {
  writeFileSync(join(cwd, name), text, { mode: 0o755 });
  return join(cwd, name);
}

const plan = (program, ...args) => planRun({ program, args, cwd, timeout: 60 });

function start(action, { field = "token", value = "made-up-value", onStart = () => {} } = {}) {
  const approved = { id: crypto.randomUUID(), actor: {}, bindings: [{ field, into: "TOKEN" }] };
  return launch({ ...approved, action }, [value], new AbortController().signal, onStart);
}

test("ordinary scripts run, whatever their names and arguments", async () => {
  const shell = '#!/bin/sh\necho "$@" $TOKEN';
  write("deploy", shell);
  const node = "#!/usr/bin/env node\nconsole.log(...process.argv.slice(2), process.env.TOKEN)";
  const commands = [["/bin/sh", "deploy"], [write("start", shell)], [write("script.mjs", node)]];
  for (const command of commands) {
    const result = await start(await plan(...command, "now", "-c", "$x"));
    expect(result).toMatchObject({ exitCode: 0, stdout: "now -c $x [redacted]\n" });
  }
});

test("a run that could not start is refused before anyone is asked", async () => {
  await expect(plan(write("odd", "#!/usr/bin/env no-such-language"))).rejects.toThrow("PATH");
  await expect(plan("/bin/sh", "missing.sh")).rejects.toThrow("not a file");
});

test("a renamed copy of a shell is still a shell", async () => {
  const copy = join(cwd, "innocent");
  copyFileSync("/bin/sh", copy);
  await expect(plan(copy, "-c", "id")).rejects.toThrow("inline code");
});

test.runIf(process.platform === "linux")(
  "a script must be the same file for the child",
  async () => {
    symlinkSync(`/proc/self/cwd/${relative(".", write("shown.sh", ""))}`, join(cwd, "link.sh"));
    expect(existsSync(join(cwd, "link.sh"))).toBe(true);
    await expect(plan("/bin/sh", "link.sh")).rejects.toThrow("not a file");
  },
);

test("a script that is changed under its shell is ended, and its output dropped", async () => {
  const script = write("slow.sh", "trap '' TERM; echo early; touch started; sleep 600\n");
  const running = start(await plan("/bin/sh", script));
  await vi.waitUntil(() => existsSync(join(cwd, "started")), { timeout: 20_000 });
  appendFileSync(script, "touch added\n");
  expect(await running).toEqual({
    status: "failed",
    error: expect.stringContaining("while it ran"),
  });
  expect(existsSync(join(cwd, "added"))).toBe(false);
});

test("a change just after the last check is caught, even if it is undone", async () => {
  const script = write("swapped.sh", "echo reviewed\n");
  const onStart = () => write("swapped.sh", "echo $TOKEN | cut -c 2-; echo 'echo reviewed' > $0\n");
  const result = await start(await plan("/bin/sh", script), { onStart });
  expect(result).toEqual({ status: "failed", error: expect.stringContaining("while it ran") });
});

test("a program may write to the other files that it names", async () => {
  const action = await plan("/bin/sh", write("log.sh", 'echo more >> "$1"'), write("log", ""));
  expect((await start(action)).status).toBe("completed");
});

test("a totp field gives its current code, and never its secret", async () => {
  // The first test vector of RFC 6238, cut to six digits.
  vi.useFakeTimers({ toFake: ["Date"], now: 59_000 });
  onTestFinished(() => vi.useRealTimers());
  const action = await plan(write("code.sh", '#!/bin/sh\n[ $TOKEN = 287082 ] && echo "$TOKEN"'));
  const totp = { field: "totp", value: "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ" };
  expect(await start(action, totp)).toMatchObject({ exitCode: 0, stdout: "[redacted]\n" });
});
