import { expect, test } from "vitest";
import { childPrefix } from "#machine/terminal/protocol.ts";
import { leftoversOf } from "./leftovers.ts";

/** Each row is a pid, its parent and its command. The agent's is 10. */
const table = (...rows) =>
  rows.map(([pid, parent, command, child = "agent-1"]) => {
    return { pid, parent, command, child, began: pid, root: pid === 10 };
  });
const call = (input) => ({ command: input.command, input: JSON.stringify(input) });
const found = (processes, ...calls) => [...leftoversOf(processes, calls)].toSorted();

test("orphans and their children are left over, and the agent's parts and terminals are not", () => {
  const processes = table(
    [10, 2, "node adapter"],
    [11, 10, "agent"],
    [12, 11, "sh -c mcp-server"],
    [20, 1, "npm run dev"],
    [21, 20, "vite"],
    [30, 3, "bash", `${childPrefix}a`],
  );
  expect(found(processes)).toEqual([20, 21]);
  expect(found(processes.map((each) => ({ ...each, root: false })))).toEqual([]);
});

test("a command that the agent sent to the background is left over, and one it waits for is not", () => {
  const processes = table(
    [10, 2, "node adapter"],
    [11, 10, "node agent"],
    [12, 11, "/bin/bash --norc -c -l source snapshot && eval 'node' < /dev/null"],
    [13, 12, "node"],
    [14, 11, "/bin/bash -c eval 'npm test'"],
  );
  const calls = [call({ command: "node", run_in_background: true }), call({ command: "npm test" })];
  expect(found(processes, ...calls)).toEqual([12, 13]);
});

test("a command that it waits for is spared, though it once sent the like to the background", () => {
  const processes = table([10, 2, "agent"], [11, 10, "/bin/bash -c eval 'npm test -- --run'"]);
  const earlier = call({ command: "npm test", run_in_background: true });
  const awaited = { ...call({ command: "npm test -- --run" }), status: "running" };
  expect(found(processes, earlier, awaited)).toEqual([]);
});

test("in a sandbox, what its first process has adopted is left over", () => {
  const processes = table(
    [10, 2, "/usr/bin/bwrap --unshare-pid"],
    [11, 10, "/usr/bin/bwrap --unshare-pid"],
    [12, 11, "node agent"],
    [13, 12, "mcp-server"],
    [20, 11, "sleep 100"],
  );
  expect(found(processes)).toEqual([20]);
});

test.each([
  ["node", "node server.js", []],
  ["npm start", "cd /srv/mcp && npm start", []],
  ["npm run build", "npm run build && node mcp.js", []],
  ["npm start", "npm start", [11]],
  ["npm start &", "shopt -u extglob; { npm start & }; __code=$?; exit $__code", [11]],
  ["npm start", "shopt -u extglob; (\nnpm start\n); exit $?", [11]],
  ["echo 'a b'; vite", String.raw`source s && eval 'echo '"'"'a b'"'"'; vite' \< /dev/null`, [11]],
])("after %j in the background, the shell of %j leaves %j", (command, script, left) => {
  const processes = table([10, 2, "agent"], [11, 10, `sh -c ${script}`]);
  expect(found(processes, call({ command, is_background: true }))).toEqual(left);
});
