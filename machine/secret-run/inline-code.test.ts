import { expect, test } from "vitest";
import { scriptOf } from "./inline-code.ts";
import { checkVariable } from "./variables.ts";

function check(line) {
  const [program, ...args] = line.split(" ");
  return scriptOf(program, args);
}

test.each([
  "/bin/sh -c id",
  "/bin/bash -lc id",
  "/bin/bash +c ./id",
  "/bin/bash --rcfile ./x -i",
  "/bin/bash",
  "/usr/bin/zsh-5.9 -c id",
  "/usr/bin/python3.12 -Ic print(1)",
  "/usr/bin/python3 -m timeit print(1)",
  "/usr/bin/python3 -",
  "/usr/bin/node --eval=1",
  "/usr/bin/node -p 1",
  "/usr/bin/node --import data:text/javascript,1 ./x.js",
  "/usr/bin/node inspect -e 1",
  "/usr/bin/deno eval ./1",
  "/usr/bin/perl -Mstrict;print ./x.pl",
  "/usr/bin/ruby -e1",
  "/usr/bin/php8.2 -r echo(1);",
  "/usr/bin/awk BEGIN{print./x}",
  "/usr/bin/sed -f ./x.sed -e 1eid",
  "C:\\Windows\\System32\\CMD.EXE /c dir",
  "C:\\Windows\\powershell.exe ./x;dir",
  "/usr/bin/pwsh -EncodedCommand ZABpAHIA",
  "/usr/bin/env bash -c id",
  "/usr/bin/env -Sbash",
  "/usr/bin/env LD_PRELOAD=./x.so ./tool",
  "/usr/bin/timeout 5 sh -c id",
  "/bin/busybox sh -c id",
  "/lib64/ld-linux-x86-64.so.2 /bin/sh",
  "/usr/bin/find . -exec id ;",
  "/usr/bin/git -c alias.x=!id x",
  "/usr/lib/npm/bin/npx-cli.js -c id",
  "/bin/bash -o pipefail -c id",
  "/usr/bin/bun exec ./x",
  "/work/renamed -lc echo${IFS}$TOKEN",
  "/work/renamed -e console.log(process.env)",
  "/opt/uv run python -c print(1)",
])("refuses %s", (line) => expect(() => check(line)).toThrow(/inline code/));

test.each([
  ["/bin/sh ./publish", "./publish"],
  ["/bin/bash -eu publish.sh -c production", "publish.sh"],
  ["/usr/bin/python3 -u tools/upload.py -e", "tools/upload.py"],
  ["/usr/bin/node publish.mjs --print", "publish.mjs"],
  ["/usr/bin/deno run --allow-net ./x.ts", "./x.ts"],
  ["/bin/bash -euo pipefail deploy", "deploy"],
  ["/usr/bin/python3 x.py -c value", "x.py"],
  ["/usr/bin/node --max-old-space-size=4096 x.js", "x.js"],
  ["/usr/bin/bun x.ts", "x.ts"],
  ["/usr/bin/psql -c select(1);", undefined],
  ["/usr/bin/pwsh -NoProfile -File x.ps1", "x.ps1"],
  ["/usr/bin/npm publish --tag node --access public", undefined],
  ["/usr/bin/git push origin main", undefined],
  ["/usr/bin/curl -c cookies https://example.com", undefined],
  ["/work/publish.sh -c production", undefined],
  ["/usr/bin/env", undefined],
])("allows %s", (line, script) => expect(check(line)).toBe(script));

test("loader variables are refused in any letter case, and credentials are not", () => {
  const loaders = "LD_PRELOAD ld_audit DYLD_INSERT_LIBRARIES NODE_OPTIONS PYTHONPATH BASH_ENV Path";
  for (const name of [...loaders.split(" "), "PERL5OPT", "JAVA_TOOL_OPTIONS", "GIT_SSH_COMMAND"])
    expect(() => checkVariable(name), name).toThrow("loader variable");
  for (const name of ["NPM_TOKEN", "NODE_AUTH_TOKEN", "LDAP_PASSWORD", "GEM_HOST_API_KEY"])
    expect(() => checkVariable(name), name).not.toThrow();
});
