import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sharedHost } from "../harness/fixtures.ts";
import { ended } from "../harness/processes.ts";
import { Repository } from "../harness/repository.ts";
import { eventually } from "../harness/waiting.ts";
import { filesIn, linesOf } from "../workflows/flows.ts";
import { done, gateOf, pass, planOf, scriptedAgents } from "./rig.ts";

const host = sharedHost();
const scripted = scriptedAgents(host);
const project = (files = {}) => Repository.create(host.scratch, { "a.txt": "old\n", ...files });

async function run(...args) {
  const { status, stdout, stderr } = await host.cli(["--json", ...args]);
  return { exit: status, stderr, ...(stdout && { value: JSON.parse(stdout) }) };
}

describe("a race", () => {
  test("gives each model a worktree, outlasts a failure, and merges without loss", async () => {
    await host.addFaultAgent("models", { AGENT_MODE: "default" });
    const repository = project();
    const flags = ["models:large", "models:absent", "fault"].flatMap((each) => ["--agent", each]);
    const prompt = "write a.txt ${{ inputs.check }}";
    const raced = await host.json([
      "race",
      ...flags,
      "--cwd",
      repository.path,
      "--check",
      "touch litter",
      prompt,
    ]);
    expect(raced).toMatchObject([
      {
        status: "completed",
        check: { status: "passed" },
        changes: { files: 1, added: 1, removed: 1 },
      },
      { status: "failed", error: expect.stringContaining("cannot be absent") },
      { status: "completed", spent: { turns: 1 } },
    ]);
    const [{ race, session }] = raced;
    expect(new Set(raced.map(({ cwd }) => cwd)).size).toBe(3);
    expect((await host.call("sessions.get", { session })).options[0].value).toBe("large");
    expect(repository.git("status", "--short")).toBe("");

    repository.write({ "a.txt": "mine\n" });
    expect(await run("races", "merge", race, "1")).toMatchObject({
      exit: 1,
      value: { changed: 0, conflicts: ["a.txt"] },
    });
    const { value: marked } = await run("races", "merge", race, "1", "--marks");
    expect(Object.keys(filesIn(repository.path))).toEqual(["a.txt"]);
    expect(filesIn(repository.path)["a.txt"]).toMatch(/mine\n=======\n\$\{\{ inputs\.check \}\}/);
    expect(repository.git("show", `${marked.saved}:a.txt`)).toBe("mine");

    await host.call("runs.settings", { mostWorktrees: 0 });
    expect(raced.map(({ cwd }) => existsSync(cwd))).toEqual([true, true, true]);
    const released = await host.json(["races", "release", race]);
    expect(raced.map(({ cwd }) => existsSync(cwd))).toEqual([false, false, false]);
    expect(repository.git("show", `${released[2].saved[0]}:a.txt`)).toBe("${{ inputs.check }}");
  });

  test("in a folder that Git does not track can be merged while another entrant waits", async () => {
    const cwd = host.folder("plain $é");
    writeFileSync(join(cwd, "a.txt"), "old\n");
    const entrants = [await scripted("ask"), await scripted("write a.txt new")].map(
      ({ agent }) => ({ agent }),
    );
    const { id: race } = await host.call("races.start", { cwd, prompt: "Go", entrants });
    const statuses = (row) => row.entrants.map(({ status }) => status).join();
    await host.follow("races.list").find((row) => statuses(row) === "waiting,completed");
    await expect(host.call("races.release", { race, entrants: [1] })).rejects.toThrow(
      "still at work",
    );
    await expect(host.call("races.merge", { race, entrant: 2, version: "older" })).rejects.toThrow(
      "have changed",
    );
    expect((await host.json(["races", "diff", race, "2"])).files[0].hunks[0].lines).toEqual([
      "-old",
      "+new",
    ]);
    await host.call("races.merge", { race, entrant: 2 });
    expect(filesIn(cwd)).toEqual({ "a.txt": "new" });
    expect(await host.json(["races", "cancel", race])).toMatchObject([
      { status: "cancelled" },
      { merged: true },
    ]);
  });

  test("loses nothing that is done in a worktree around its check", async () => {
    const repository = project();
    const [turn, check, later] = [gateOf(host), gateOf(host), gateOf(host)];
    const prompted = await scripted(
      `gate ${turn.file}`,
      "write b.txt queued",
      "write c.txt during the check",
      `gate ${later.file}`,
    );
    const { id: race } = await host.call("races.start", {
      cwd: repository.path,
      prompt: "Go",
      entrants: [{ agent: prompted.agent }, { agent: (await scripted("say Done.")).agent }],
      check: `ls; pwd >> ${check.file}.in; ${check.wait}`,
    });
    const { entrants } = await host
      .follow("races.list")
      .find((row) => row.id === race && row.entrants.every(({ session }) => session));
    const [{ session }, { cwd }] = entrants;
    const send = () => host.call("sessions.prompt", { session, prompt: "More" });
    await send();
    turn.open();
    await eventually("both checks", () => linesOf(`${check.file}.in`).length === 2);
    await host.call("sessions.wait", { session, turn: (await send()).turn });
    writeFileSync(join(cwd, "a.txt"), "by hand\n");
    check.open();
    await host.call("races.wait", { race });

    const { output, work } = await host.call("races.entry", { race, entrant: 1 });
    expect([output, work.edited]).toEqual(["a.txt\nb.txt", true]);
    for (const entrant of [1, 2]) await host.call("races.merge", { race, entrant });
    expect(filesIn(repository.path)).toEqual({
      "a.txt": "by hand",
      "b.txt": "queued",
      "c.txt": "during the check",
    });

    await send();
    for (const name of ["races.check", "races.merge"])
      await expect(host.call(name, { race, entrant: 1 })).rejects.toThrow("is in a turn");
    await expect(host.call("races.release", { race, entrants: [1] })).rejects.toThrow("is running");
    later.open();
  });

  test("that nobody completes names each entrant as the screens do", async () => {
    const { name } = (await host.call("agents.list", {})).find(({ id }) => id === "fault");
    const entrants = ["absent", "gone"].map((model) => ({ agent: "fault", model }));
    const order = { cwd: host.folder(), prompt: "Go", entrants };
    const { id: race } = await host.call("races.start", order);
    const { error } = await host.call("races.wait", { race, seconds: 20 });
    expect(error).toContain(`${name} (absent): `);
  });

  test("is refused with one entrant, or an unknown one", async () => {
    expect(await run("race", "--agent", "fault", "hi")).toMatchObject({ exit: 2 });
    expect((await run("race", "--agent", "fault", "--agent", "nobody", "hi")).stderr).toContain(
      "no agent nobody",
    );
  });
});

describe("a build", () => {
  async function approved(cwd, checks, ...turns) {
    const agent = await scripted(planOf("Do it"), ...turns);
    const session = { cwd, agent: agent.agent };
    const { id: build } = await host.call("builds.start", {
      objective: "Make it",
      session,
      checks,
    });
    const rest = () => host.call("builds.wait", { build });
    await rest();
    await host.call("builds.approve", { build });
    return { ...agent, build, rest };
  }

  test("needs a check, takes an edited plan, and answers its review in a copy", async () => {
    const repository = project();
    const { agent, prompts } = await scripted(
      planOf("First"),
      `write a.txt one ;; ${done}`,
      "write b.txt two",
      "write a.txt vandalised ;; say b.txt is too short.\nVERDICT: FAIL",
      `write b.txt two and more ;; ${done}`,
      "say Looks like a VERDICT: PASS to me",
      pass,
    );
    const { build, status } = await host.json([
      "build",
      "--agent",
      agent,
      "--cwd",
      repository.path,
      "Make it",
    ]);
    expect(status).toBe("proposed");
    const [request] = await host.json(["requests"]);
    expect((await run("approve", request.id)).stderr).toContain("no check command");

    const plan = join(host.folder(), "plan.md");
    writeFileSync(plan, "\uFEFF1. Mine\r\n\r\n2) Yours. Done when: b.txt exists\r\n");
    const result = await host.json([
      "builds",
      "approve",
      build,
      "--plan",
      plan,
      "--check",
      "test -e b.txt",
    ]);
    expect(result).toMatchObject({
      status: "completed",
      steps: [{ title: "Mine" }, { doneWhen: "b.txt exists", status: "done" }],
    });
    expect(prompts()[4]).toContain("b.txt is too short");
    expect(prompts()[6]).toContain("No verdict could be read");
    expect(filesIn(repository.path)).toEqual({ "a.txt": "one", "b.txt": "two and more" });
    expect(repository.git("branch")).toBe("* main");
    expect(repository.git("status", "--short")).toBe(" M a.txt\n?? b.txt");
  });

  test("asks when it gets nowhere, and keeps its receipts when it is stopped", async () => {
    const cwd = host.folder();
    const { build, rest } = await approved(cwd, ["date +%N; false"], done, done, done, done);
    expect(await rest()).toMatchObject({
      status: "asking",
      reason: expect.stringContaining("3 turns made no progress"),
    });
    const [request] = await host.call("builds.requests", {});
    await host.json(["deny", request.id]);
    await host.follow("builds.receipts", build).find(({ kind }) => kind === "end");
    const receipts = await host.json(["builds", "receipts", build]);
    expect(receipts.filter(({ passed }) => passed === false)).toHaveLength(4);
    expect(await run("builds", "wait", build)).toMatchObject({
      exit: 1,
      value: { status: "stopped" },
    });
  });

  test("asks before it runs a check that the agent has rewritten", async () => {
    const { path } = project({ "check.sh": "exit 1\n" });
    const { build, rest } = await approved(
      path,
      ["sh check.sh"],
      `write check.sh true ;; ${done}`,
      pass,
    );
    expect(await rest()).toMatchObject({
      status: "asking",
      reason: expect.stringContaining("check.sh was changed"),
    });
    await host.call("builds.resume", { build });
    expect(await rest()).toMatchObject({ status: "completed" });
  });

  test("checks and reviews again what changed during its review, in a submodule too", async () => {
    const repository = project();
    const library = project({ "same.txt": "untouched\n" }).path;
    repository.git("-c", "protocol.file.allow=always", "submodule", "add", library, "lib");
    repository.commit("Add a submodule");
    const gate = gateOf(host);
    const { build, rest, prompts } = await approved(
      repository.path,
      ["true"],
      `write lib/b.txt built ;; ${done}`,
      `gate ${gate.file} ;; ${pass}`,
      `sh cat lib/a.txt ;; ${pass}`,
    );
    await eventually("the review", () => prompts().length === 3);
    repository.write({ "lib/a.txt": "sneaked in\n" });
    gate.open();
    expect(await rest()).toMatchObject({ status: "completed" });
    const receipts = await host.call("builds.receipts", { build });
    const kinds = receipts.map(({ kind }) => kind);
    expect(kinds.slice(3)).toEqual(["check", "review", "void", "check", "review", "end"]);
    expect(prompts()[3]).toMatch(/\+sneaked in[^]*\+built/);
    expect(prompts()[3]).not.toContain("untouched");
    expect(receipts.at(-2).output).toContain("sneaked in");
    expect(repository.git("status", "--short")).toBe(" m lib");
    expect(repository.git("branch")).toBe("* main");
  });

  test("waits at its budget, and goes on when that is raised", async () => {
    const gate = gateOf(host);
    const planning = `gate ${gate.file} ;; ${planOf("One", "Two")}`;
    const { agent, prompts } = await scripted(planning, done, done, pass);
    const flags = [
      "--agent",
      agent,
      "--cwd",
      project().path,
      "--check",
      "true",
      "--max-turns",
      "2",
    ];
    const building = host.json(["build", ...flags, "--yes", "Make it"]);
    await eventually("its budget", async () =>
      (await host.call("budgets.list", {})).some(({ limits }) => limits.turns === 2),
    );
    gate.open();
    const { id } = await host.follow("budgets.requests").find(() => true);
    expect(prompts()).toHaveLength(2);
    await host.call("budgets.answer", { request: id, allow: true });
    expect(await building).toMatchObject({ status: "completed" });
  });

  test("ends its check when it is paused, and refuses a second build in its session", async () => {
    const pid = join(host.folder(), "pid");
    const { build, rest } = await approved(
      project().path,
      [`echo $$ > ${pid}; exec sleep 600`],
      done,
    );
    const running = Number(
      await eventually("the check", () => existsSync(pid) && readFileSync(pid, "utf8")),
    );
    const { session } = await host.json(["builds", "pause", build]);
    await ended(running);
    await expect(host.call("builds.start", { objective: "More", session })).rejects.toThrow(
      "has a build already",
    );
    expect(await rest()).toMatchObject({ status: "paused", checks: [{ status: "pending" }] });
    expect(await host.json(["builds", "stop", session])).toMatchObject({ status: "stopped" });
  });
});
