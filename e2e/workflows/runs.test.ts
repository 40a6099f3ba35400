import {
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sharedHost } from "../harness/fixtures.ts";
import { isAlive } from "../harness/processes.ts";
import { Repository } from "../harness/repository.ts";
import { eventually } from "../harness/waiting.ts";
import { Flow, fileOf, filesIn, linesOf, sh, sourceOf, statusesOf, waitFor } from "./flows.ts";

const host = sharedHost();
const repository = (files = { "a.txt": "one\n" }) => Repository.create(host.scratch, files);
const scratchFile = () => join(host.folder(), "file");

describe("files", () => {
  test("the smallest file runs in parallel from a dirty checkout, which stays as it is", async () => {
    const project = repository();
    project.write({ "a.txt": "edited\n", "new.txt": "new\n" });
    const look = () => [project.git("status", "--short"), project.git("rev-parse", "HEAD")];
    const before = look();
    // Each waits for the other, so this ends only if they run at once.
    const [left, right] = [scratchFile(), scratchFile()];
    const file = fileOf(
      host,
      `name: Smallest
steps:
  - { id: left, agent: fault, prompt: "write ${left} x ;; gate ${right} ;; write l.txt l ;; sh ls" }
  - { id: right, agent: fault, prompt: "write ${right} x ;; gate ${left} ;; write r.txt r ;; sh ls" }
  - { id: join, agent: fault, needs: [left, right], prompt: "sh cat a.txt l.txt r.txt > all.txt" }
`,
    );
    const result = await host.json(["workflows", "run", file, "--cwd", project.path]);

    expect(result.status).toBe("completed");
    expect(new Set(result.steps.map(({ session }) => session)).size).toBe(3);
    const [attempt] = await new Flow(host, result.run).step("left");
    expect(attempt.output).toBe("a.txt\nl.txt\nnew.txt");
    expect(filesIn(result.work.cwd)["all.txt"]).toBe("edited\nl\nr");
    expect(result.work.changed).toBe(3);
    expect(look()).toEqual(before);
    expect(await host.json(["workflows", "wait", result.run])).toEqual(result);

    project.write({ "l.txt": "mine\n" });
    const refused = await host.cli(["workflows", "apply", result.run]);
    expect(refused.stderr).toContain("l.txt");
    expect(Object.keys(filesIn(project.path))).toEqual(["a.txt", "l.txt", "new.txt"]);
    project.write({ "l.txt": "l\n", "a.txt": "edited again\n" });
    expect(await host.json(["workflows", "apply", result.run])).toEqual({ changed: 2 });
    expect(filesIn(project.path)).toMatchObject({ "a.txt": "edited again", "r.txt": "r" });
    expect(project.git("diff", "--cached", "--name-only")).toBe("");
  });

  test("a plain folder is copied with its nested repositories, and confined steps stay in the copy", async () => {
    const folder = host.folder("it's $plain é");
    writeFileSync(join(folder, "a.txt"), "one\r\n");
    mkdirSync(join(folder, "inner"));
    const inner = new Repository(host.scratch, join(folder, "inner"));
    inner.git("init");
    inner.write({ "deep.txt": "deep\n" });
    await host.call("confinement.settings", { add: { agent: "fault", folder: host.agentStore } });
    const steps = [
      { id: "agent", prompt: "sh cp inner/deep.txt b.txt" },
      { id: "command", run: sh('cp a.txt c.txt; echo out > "$1/escaped.txt"; true', folder) },
    ];
    const flow = await Flow.start(host, folder, steps, { permissions: "auto" });
    const { error, work, steps: ended } = await flow.result();

    expect(error).toBeUndefined();
    expect(readdirSync(folder)).toEqual(["a.txt", "inner"]);
    expect(filesIn(work.cwd)).toEqual({ "a.txt": "one", "b.txt": "deep", "c.txt": "one" });
    const session = await host.call("sessions.get", { session: ended[0].session });
    expect(session).toMatchObject({ confined: true, project: folder });
    // Git tracks it from now on.
    renameSync(join(repository().path, ".git"), join(folder, ".git"));
    await host.call("workflows.apply", { run: flow.run });
    expect(readFileSync(join(folder, "c.txt"), "utf8")).toBe("one\r\n");
  });

  test("ignored files reach the steps that follow, and no branch of the user's moves", async () => {
    const project = repository({ ".gitignore": "dist/\n" });
    project.git("branch", "other");
    const flow = await Flow.start(host, project.path, [
      { id: "build", run: sh("git switch -q other; mkdir dist; echo built > dist/x; touch made") },
      { id: "test", needs: ["build"], run: sh("cat dist/x made; echo report > dist/t") },
      { id: "lint", needs: ["build"], run: sh("cat dist/x made; echo report > dist/l") },
      { id: "pack", needs: ["test", "lint"], run: ["cat", "dist/t", "dist/l"] },
    ]);
    expect(await flow.result()).toMatchObject({ status: "completed", work: { changed: 1 } });
    expect((await flow.step("lint"))[0].output).toBe("built");
    expect(project.git("rev-parse", "other")).toBe(project.git("rev-parse", "main"));
  });

  test("what one step ignores is not committed by another that gets its worktree", async () => {
    const steps = [
      { id: "setup", run: sh("echo keys > .gitignore; mkdir keys; echo secret > keys/a") },
      { id: "other", run: ["ls"] },
      { id: "use", needs: ["setup", "other"], run: sh("cat keys/a; rm keys/a") },
      { id: "after", needs: ["use"], run: sh("[ ! -e keys/a ]") },
    ];
    const source = sourceOf(steps, { parallel: 1 });
    const flow = await Flow.start(host, repository().path, [], { source });
    expect(await flow.result()).toMatchObject({ status: "completed", work: { changed: 1 } });
    expect(await flow.step("other")).toMatchObject([{ output: "a.txt", changed: 0 }]);
    expect(await flow.step("use")).toMatchObject([{ output: "secret" }]);
  });

  test("a hook that a step wrote never runs, and a merge that it left does not reach the next", async () => {
    const project = repository();
    project.git("config", "core.hooksPath", "hooks");
    const ran = scratchFile();
    const hook = "hooks/reference-transaction";
    const script = `git rev-parse HEAD > "$(git rev-parse --git-dir)/MERGE_HEAD"; mkdir hooks
      printf '#!/bin/sh\\ntouch "%s"\\n' "$1" > ${hook}; chmod +x ${hook}`;
    const flow = await Flow.start(host, project.path, [
      { id: "plant", run: sh(script, ran) },
      { id: "look", needs: ["plant"], run: ["git", "status"] },
    ]);
    const { work } = await flow.result();
    expect((await flow.step("look"))[0].output).toMatch(/^On branch .*\nnothing to commit/);
    expect(existsSync(ran)).toBe(false);
    new Repository(host.scratch, work.cwd).git("branch", "by-hand");
    expect(existsSync(ran)).toBe(true);
  });

  const rivals = [
    { id: "left", run: sh("echo left > a.txt; touch l") },
    { id: "right", run: sh("echo right > a.txt; touch r") },
  ];

  test.each([
    ["at a step", [{ id: "join", needs: ["left", "right"], run: ["cat", "a.txt"], retries: 2 }]],
    ["at the end", []],
  ])(
    "a conflict %s shows both sides, and a retry takes what the user made of it",
    async (_, more) => {
      const flow = await Flow.start(host, repository().path, [...rivals, ...more]);
      const failed = await flow.result();
      const { cwd, conflicts } = failed.steps[2] ?? failed.work;
      expect(failed).toMatchObject({ status: "failed", error: expect.stringContaining(cwd) });
      expect(conflicts).toEqual(["a.txt"]);
      expect(filesIn(cwd)["a.txt"]).toMatch(/<<<<<<< .*\nleft\n=======\nright\n>>>>>>> /);
      expect((await host.call("runs.get", { run: flow.run })).attention).toBe(true);

      await host.call("workflows.retry", { run: flow.run });
      expect((await flow.result()).status).toBe("failed");
      writeFileSync(join(cwd, "a.txt"), "both\n");
      const { work } = await host.json(["workflows", "retry", flow.run]);
      expect(filesIn(work.cwd)).toEqual({ "a.txt": "both", l: "", r: "" });
    },
  );

  test("an agent that is to resolve a conflict fails until no mark is left", async () => {
    const once = scratchFile();
    const prompt = `sh test -e ${once} && echo both > a.txt; touch ${once} ;; recall`;
    const join = { id: "join", needs: ["left", "right"], conflicts: "resolve", retries: 1, prompt };
    const flow = await Flow.start(host, repository().path, [...rivals, join]);
    const { status, work } = await flow.result();
    expect([status, filesIn(work.cwd)["a.txt"]]).toEqual(["completed", "both"]);
    const [first, second] = await flow.step("join");
    expect(first).toMatchObject({ status: "failed", conflicts: ["a.txt"] });
    expect(second.output).toMatch(/why it failed.*conflict in a\.txt/s);
  });
});

describe("steps", () => {
  test("outputs stay data, conditions branch, and a retry starts clean and sees why", async () => {
    const nasty = "$(touch pwned); `touch pwned` '\" ${{ inputs.count }}";
    const steps = [
      { id: "say", run: ["cat"], stdin: "${{ inputs.text }}" },
      {
        id: "use",
        needs: ["say"],
        run: sh('printf "%s|%s|" "$1" "$SAID"; cat', "${{ steps.say.output }}"),
        env: { SAID: "${{ steps.say.output }}" },
        stdin: "${{ inputs.count }}",
      },
      {
        id: "flaky",
        retries: 3,
        run: sh('ls; touch junk; echo "$BOSUN_LAST_ERROR"; echo oops >&2; [ $BOSUN_ATTEMPT = 2 ]'),
      },
      { id: "slow", run: ["sleep", "600"], minutes: 0.002, allowFailure: true },
      { id: "fix", needs: ["slow"], if: "steps.slow.status == 'failed'", run: ["true"] },
      { id: "ship", needs: ["slow"], if: "inputs.count > 10", run: ["true"] },
      { id: "after", needs: ["ship"], run: ["true"] },
      { id: "end", needs: ["fix", "ship"], run: ["true"] },
    ];
    const source = sourceOf(steps, { inputs: { text: {}, count: { type: "number" } } });
    const inputs = { text: nasty, count: "3" };
    const flow = await Flow.start(host, repository().path, [], { source, inputs });
    const result = await flow.result();

    expect(result.status).toBe("completed");
    expect(statusesOf(result)).toMatchObject({
      slow: "failed",
      fix: "completed",
      ship: "skipped",
      after: "skipped",
      end: "completed",
    });
    expect((await flow.step("use"))[0].output).toBe(`${nasty}|${nasty}|3`);
    const [, second, third] = await flow.step("flaky");
    expect(second.output).toMatch(/^a\.txt\nsh exited with status 1\..*oops$/s);
    expect(third).toBeUndefined();
    expect(Object.keys(filesIn(result.work.cwd))).toEqual(["a.txt", "junk"]);
  });

  test("a person approves, edits meanwhile, confirms an agent's step and denies", async () => {
    const flow = await Flow.start(host, repository().path, [
      { id: "plan", prompt: "write plan.md draft ;; say first", complete: "confirm" },
      { id: "approve", needs: ["plan"], approval: "Go with ${{ steps.plan.output }}?" },
      { id: "build", needs: ["approve"], run: ["cat", "plan.md"] },
      { id: "release", needs: ["build"], approval: "Release?" },
      { id: "never", needs: ["release"], run: ["true"] },
    ]);
    await flow.request("plan");
    const [{ session }] = await flow.step("plan");
    await host.call("sessions.prompt", { session, prompt: "say second" });
    await host.json(["workflows", "confirm", flow.run, "plan"]);

    const id = await flow.request("approve");
    expect(await host.json(["requests"])).toMatchObject([{ id, summary: "Flow: Go with second?" }]);
    writeFileSync(join((await flow.step("approve"))[0].cwd, "plan.md"), "edited");
    const followed = host.follow("workflows.run", flow.run);
    await followed.find(({ status }) => status === "waiting");
    await host.json(["approve", id]);
    await expect(host.call("workflows.answer", { request: id, allow: false })).rejects.toThrow(
      "No request",
    );
    await host.json(["deny", await flow.request("release")]);

    const { status, stdout } = await host.cli(["workflows", "wait", flow.run]);
    expect([status, stdout]).toEqual([1, expect.stringContaining("release: Denied.")]);
    await followed.find(({ status }) => status === "failed");
    expect((await flow.step("build"))[0].output).toBe("edited");
    expect(await flow.step("never")).toEqual([]);
  });

  test("pause stops the turn, continue uses the same session, and cancel ends everything", async () => {
    const [gate, begun, pid] = [scratchFile(), scratchFile(), scratchFile()];
    const flow = await Flow.start(host, repository().path, [
      { id: "think", prompt: `write ${begun} x ;; gate ${gate} ;; say done` },
      { id: "hang", needs: ["think"], run: sh('touch half; echo $$ > "$1"; exec sleep 600', pid) },
      { id: "ask", needs: ["think"], approval: "Well?" },
    ]);
    const { run } = flow;
    await eventually("the turn to begin", () => existsSync(begun));
    const [{ session }] = await flow.step("think", ({ attempts }) => attempts[0]?.session);
    expect((await host.call("workflows.pause", { run })).status).toBe("paused");
    expect((await host.call("sessions.wait", { session })).status).toBe("cancelled");
    await host.kill("scheduler");
    expect(statusesOf(await flow.result())).toMatchObject({ think: "paused", hang: "pending" });

    writeFileSync(gate, "");
    await host.call("workflows.continue", { run });
    const attempts = await flow.step("think", ({ status }) => status === "completed");
    expect(attempts).toMatchObject([{ session, output: "done" }]);

    await flow.request("ask");
    const sleeper = await eventually("the command to begin", () => linesOf(pid)[0]);
    const cancelled = await host.call("workflows.cancel", { run });
    expect(cancelled.status).toBe("cancelled");
    expect(statusesOf(cancelled)).toMatchObject({ hang: "cancelled", ask: "cancelled" });
    expect(isAlive(Number(sleeper))).toBe(false);
    expect(await host.call("workflows.requests", {})).toEqual([]);
    expect(filesIn(cancelled.steps[1].cwd)).toHaveProperty("half");
  });

  test("a version never changes, and derived and debug runs start from the right files", async () => {
    const { path: cwd } = repository();
    const log = scratchFile();
    const adds = (id, needs = [], word = id) => ({
      id,
      needs,
      run: sh(`echo ${word} >> "$1"; echo ${word} >> a.txt; cat a.txt`, log),
    });
    const steps = [adds("a"), adds("b", ["a"]), adds("c", ["b"])];
    const publish = (all) => host.json(["workflows", "publish", fileOf(host, sourceOf(all))]);
    expect((await publish(steps)).id).toBe("Flow@1");
    expect((await publish(steps.with(1, adds("b", ["a"], "B")))).id).toBe("Flow@2");
    const workflows = async (...args) => {
      writeFileSync(log, "");
      const { run, work } = await host.json(["workflows", ...args]);
      return { run, ran: linesOf(log).join(""), text: linesOf(join(work.cwd, "a.txt")).join(" ") };
    };

    const { run, ...first } = await workflows("run", "Flow@1", "--cwd", cwd);
    expect(first).toEqual({ ran: "abc", text: "one a b c" });
    const before = await host.call("workflows.get", { run });
    expect(await workflows("derive", run, "c")).toMatchObject({ ran: "c", text: "one a b c" });
    const changed = await workflows("derive", run, "c", "--file", "Flow");
    expect(changed).toMatchObject({ ran: "Bc", text: "one a B c" });
    const alone = await workflows("debug", "Flow", "b", "--cwd", cwd, "--from", run);
    expect(alone).toMatchObject({ ran: "B", text: "one a B" });
    const onward = await workflows("debug", "Flow@1", "b", "--cwd", cwd, "--onward");
    expect(onward).toMatchObject({ ran: "bc", text: "one b c" });
    expect(await host.call("workflows.get", { run })).toEqual(before);
  });

  test("a task keeps the version that it was given, and its run joins in the task's worktree", async () => {
    const publish = (word) => {
      const steps = ["l", "r"].map((id) => ({ id, run: sh(`echo ${word} > ${id}`) }));
      return host.call("workflows.publish", { source: sourceOf(steps, { name: "Nightly" }) });
    };
    await publish("old");
    const adding = [
      "add",
      "--name",
      "Nightly",
      "--workflow",
      "Nightly",
      "--cwd",
      repository().path,
    ];
    const { task } = await host.json(["tasks", ...adding]);
    await publish("new");
    const { run } = await host.json(["tasks", "run", task]);
    const { cwd, changes } = await host.call("runs.get", { run });
    expect(filesIn(cwd)).toEqual({ "a.txt": "one", l: "old", r: "old" });
    expect(changes.paths).toEqual(["l", "r"]);
  });

  test("a file that is not valid, or a folder that is not there, starts nothing", async () => {
    const file = fileOf(host, "name: Bad\nsteps:\n  - id: a\n    run: [ls]\n    needs: [b]\n");
    const checked = await host.cli(["workflows", "validate", file]);
    expect(checked).toMatchObject({ status: 1, stdout: expect.stringContaining(`${file}:5:13: `) });
    const refused = await host.cli(["workflows", "run", file]);
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("line 5: ") });
    const source = sourceOf([{ id: "a", run: ["ls"] }], { name: "Bad" });
    await expect(host.call("workflows.run", { source, cwd: scratchFile() })).rejects.toThrow(
      "does not exist",
    );
    expect(await host.call("workflows.runs", { name: "Bad" })).toEqual([]);
  });
});

describe("kills", () => {
  test("the scheduler dies in every step, and each still happens once", async () => {
    const [log, gate] = [scratchFile(), scratchFile()];
    const flow = await Flow.start(host, repository().path, [
      { id: "agent", prompt: `sh echo agent >> ${log}; touch a ;; gate ${gate}-agent` },
      {
        id: "command",
        run: sh(`echo command >> "$2"; ${waitFor}; touch c`, `${gate}-command`, log),
      },
      { id: "ask", needs: ["agent", "command"], approval: "Go on?" },
      { id: "last", needs: ["ask"], prompt: `sh ls a c && echo last >> ${log}` },
    ]);
    await host.kill("scheduler");
    await eventually("both to begin", () => linesOf(log).length === 2);
    await host.kill("scheduler");
    for (const name of ["agent", "command"]) writeFileSync(`${gate}-${name}`, "");
    const request = await flow.request("ask");
    await host.kill("scheduler");
    await host.call("workflows.answer", { request, allow: true });
    await host.kill("scheduler");

    const { status, steps } = await flow.result();
    expect([status, ...steps.map(({ attempts }) => attempts)]).toEqual(["completed", 1, 1, 1, 1]);
    expect(linesOf(log).toSorted()).toEqual(["agent", "command", "last"]);
  });

  test("a command that died with the workspace is not run again until asked", async () => {
    const [log, gate] = [scratchFile(), scratchFile()];
    const run = sh(`echo ran >> "$2"; ${waitFor}`, gate, log);
    const step = { id: "deploy", run, retries: 3, allowFailure: true };
    const flow = await Flow.start(host, repository().path, [step]);
    await eventually("it to begin", () => linesOf(log).length === 1);
    await host.kill("workspace");
    expect(statusesOf(await flow.result())).toEqual({ deploy: "interrupted" });
    const row = await host.call("runs.get", { run: flow.run });
    expect(row).toMatchObject({ status: "unknown", attention: true });
    expect(linesOf(log)).toEqual(["ran"]);

    writeFileSync(gate, "");
    await host.json(["workflows", "retry", flow.run, "deploy"]);
    expect(linesOf(log)).toEqual(["ran", "ran"]);
  });
});
