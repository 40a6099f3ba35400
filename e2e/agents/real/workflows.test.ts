import { describe, expect, test } from "vitest";
import { findNode24 } from "../../harness/programs.ts";
import { Repository } from "../../harness/repository.ts";
import { Flow, fileOf, filesIn, statusesOf } from "../../workflows/flows.ts";
import { realAgentRig } from "./rig.ts";

const node = findNode24();

const source = `name: Release
steps:
  - id: code
    agent: claude
    prompt: "RUN: echo code > code.txt"
  - id: notes
    agent: [absent, codex]
    prompt: "RUN: echo notes > notes.txt"
  - id: test
    needs: [code, notes]
    run: [cat, code.txt, notes.txt]
    allowFailure: true
  - id: fix
    needs: [test]
    if: steps.test.status == 'failed'
    agent: claude
    prompt: "SAY: fixed"
  - id: approve
    needs: [test, fix]
    approval: Ship \${{ steps.test.output }}?
`;

describe.skipIf(!node)("a workflow on Claude and Codex", () => {
  const { host } = realAgentRig("claude", node ?? "", ["codex"]);

  test("branches, joins their confined work and waits for approval, from the command line", async () => {
    const { path: cwd } = Repository.create(host.scratch, { "a.txt": "one\n" });
    await host.call("projects.defaults", { cwd, profiles: { claude: "stock", codex: "stock" } });
    const args = ["run", fileOf(host, source), "--cwd", cwd, "--permissions", "auto"];
    const command = host.spawn(["workflows", ...args]);
    const [, request] = await command.printed(/Ship code\nnotes\?\n.*bosun approve ([\w-]+)/);
    await host.json(["approve", request]);
    expect((await command.finished).status).toBe(0);

    const [{ run }] = await host.json(["workflows", "runs"]);
    const result = await new Flow(host, run).result();
    expect(statusesOf(result)).toMatchObject({ test: "completed", fix: "skipped" });
    expect(filesIn(result.work.cwd)).toEqual({
      "a.txt": "one",
      "code.txt": "code",
      "notes.txt": "notes",
    });
    expect(filesIn(cwd)).toEqual({ "a.txt": "one" });
    const sessions = await host.call("sessions.list", {});
    expect(sessions.map(({ agent, confined }) => `${agent} ${confined}`).sort()).toEqual([
      "claude true",
      "codex true",
    ]);
  });
});
