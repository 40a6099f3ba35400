import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startHost } from "../harness/fixtures.ts";
import { eventually } from "../harness/waiting.ts";
import { TappedMachine } from "../links/tapped.ts";
import { Flow, filesIn, linesOf, sh, waitFor } from "./flows.ts";

test("while a machine's link is down, steps end once, and a cancelled command is not doubled", async () => {
  const host = await startHost();
  const wire = await TappedMachine.add(host, "box");
  const { far } = wire;
  const [log, gate, pid] = ["log", "gate", "pid"].map((name) => join(far.root, name));
  const command = `echo c >> "$2"; ${waitFor}; echo $HOME > c; echo C >> "$2"`;
  const working = await Flow.start(host, far.place(), [
    { id: "agent", prompt: `sh echo a >> ${log} ;; gate ${gate} ;; sh touch a; echo A >> ${log}` },
    { id: "command", run: sh(command, gate, log) },
  ]);
  // Its second attempt fails if the first is still alive.
  const script = `if [ -e "$1" ]; then ! kill -0 $(cat "$1"); else echo $$ > "$1"; exec sleep 600; fi`;
  const serving = await Flow.start(host, far.place(), [{ id: "serve", run: sh(script, pid) }]);
  await eventually("all to begin", () => linesOf(log).length === 2 && linesOf(pid)[0]);

  wire.down = true;
  wire.cut();
  writeFileSync(gate, "");
  expect((await host.call("workflows.cancel", { run: serving.run })).status).toBe("cancelled");
  await eventually("both to end", () => linesOf(log).length === 4);
  wire.down = false;
  await host.call("links.connect", { machine: "box" });

  await host.call("workflows.retry", { run: serving.run });
  for (const flow of [working, serving]) expect((await flow.result()).status).toBe("completed");
  expect(linesOf(log)).toHaveLength(4);
  await host.call("workflows.apply", { run: working.run });
  expect(filesIn(far.project)).toEqual({ a: "", c: far.home });
});
