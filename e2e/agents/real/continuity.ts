import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { said } from "../../continuity/own-history.ts";
import { Command } from "../../harness/command.ts";
import { Conversation } from "../../harness/conversation.ts";
import { addMachine } from "../../harness/machine.ts";
import { findNode24 } from "../../harness/programs.ts";
import type { RealAgent } from "./pinned.ts";
import { type Rig, realAgentRig } from "./rig.ts";

interface OwnCommandLine {
  /** The arguments that make its ACP program its own command line, if it is not that already. */
  lead?: string[];
  /** The arguments that run one prompt and exit, around those that resume a session. */
  once(prompt: string, resume: string[]): string[];
  /** Matches the files that hold its history. */
  history: RegExp;
}

const withPrompt = (prompt: string, resume: string[]): string[] => [...resume, "-p", prompt];

export const commandLines: Record<RealAgent, OwnCommandLine> = {
  claude: { lead: ["--cli"], once: withPrompt, history: /^\.claude\/projects\// },
  codex: {
    lead: ["cli"],
    once: (prompt, resume) => ["exec", "--skip-git-repo-check", ...resume, prompt],
    history: /^\.codex\/(sessions\/|.*sqlite)/,
  },
  gemini: { once: withPrompt, history: /^\.gemini\// },
  // It puts quotation marks around an argument that has a space.
  opencode: {
    once: (prompt, resume) => ["run", ...resume, ...prompt.split(" ")],
    history: /opencode\.db/,
  },
  qwen: { once: withPrompt, history: /^\.qwen\// },
  pi: { once: withPrompt, history: /^\.pi\// },
  copilot: { once: withPrompt, history: /^\.copilot\/session/ },
};

/** Import and handing off, with sessions that each agent's own command line made. */
export function describeContinuity(agents: readonly RealAgent[]): void {
  const node = findNode24();
  describe.skipIf(!node).each(agents)("%s", (agent) => {
    testContinuity(agent, realAgentRig(agent, node ?? ""));
  });
}

function testContinuity(agent: RealAgent, { host, requests, terminal, start }: Rig): void {
  const { lead = [], once, history } = commandLines[agent];
  const importAll = (): Promise<unknown> =>
    host.json(["import", "--agent", agent, "--profile", "stock", "--all"]);

  async function run(program: string, args: string[], cwd: string): Promise<void> {
    const env = { ...terminal, PWD: cwd };
    const { status, stderr } = await new Command(program, [...lead, ...args], {
      cwd,
      env,
      input: "",
    }).finished;
    expect(status, stderr).toBe(0);
  }

  function hashes(): Record<string, string> {
    const home = terminal.HOME ?? "";
    const names = readdirSync(home, { recursive: true, encoding: "utf8" }).filter(
      (name) => history.test(name) && statSync(join(home, name)).isFile(),
    );
    const hashOf = (name: string): string =>
      createHash("sha256")
        .update(readFileSync(join(home, name)))
        .digest("hex");
    return Object.fromEntries(names.map((name) => [name, hashOf(name)]));
  }

  test(
    "goes back and forth between Bosun and its own command line",
    { timeout: 240_000 },
    async () => {
      const talk = await start("SAY: here");
      await talk.result();
      const { terminal: handed } = await host.call("continuity.handOff", { session: talk.session });
      const [program = "", ...resume] = handed?.command ?? [];
      await run(program, once("SAY: there", resume.slice(lead.length)), talk.cwd);

      await talk.run("SAY: back");
      expect(await said(talk)).toEqual([
        "SAY: here",
        "here",
        "SAY: there",
        "there",
        "SAY: back",
        "back",
      ]);
      const sent = requests.map(({ body }) => JSON.stringify(body));
      expect(sent).toContainEqual(expect.stringMatching(/SAY: there.*SAY: back/));
      await talk.close();

      const [kept, gone] = [host.folder("kept"), host.folder("gone")];
      // Some agents file a repository's sessions apart from those of other folders.
      const git = ["-C", kept, "-c", "user.name=Test", "-c", "user.email=test@example.com"];
      for (const args of [["init"], ["commit", "--allow-empty", "--message=Begin"]])
        execFileSync("git", [...git, ...args, "--quiet"], { env: host.scratch.env });
      const before = Date.now();
      await run(program, once("SAY: quince", []), kept);
      const after = Date.now();
      await run(program, once("SAY: medlar", []), gone);
      rmSync(gone, { recursive: true });

      const originals = hashes();
      expect(Object.keys(originals)).not.toEqual([]);
      expect(await importAll()).toEqual({ imported: 2, skipped: 1, failed: 0 });
      expect(await importAll()).toEqual({ imported: 0, skipped: 3, failed: 0 });
      expect(hashes()).toEqual(originals);

      const sessions = await host.call("sessions.list", {});
      const [quince, medlar] = [kept, gone].map((cwd) => sessions.find((each) => each.cwd === cwd));
      expect(quince?.createdAt).toBeGreaterThanOrEqual(before);
      expect(quince?.updatedAt).toBeLessThanOrEqual(after);
      const lost = new Conversation(host, medlar?.id ?? "", gone);
      expect(await said(lost)).toEqual(["SAY: medlar", "medlar"]);

      const imported = new Conversation(host, quince?.id ?? "", kept);
      expect(await imported.run("SAY: jelly")).toMatchObject({ status: "completed", turn: 2 });
      expect(await said(imported)).toEqual(["SAY: quince", "quince", "SAY: jelly", "jelly"]);
      // The agent itself remembered: a handover comes with a warning.
      expect(await imported.items()).not.toContainEqual(
        expect.objectContaining({ level: "warning" }),
      );
      await imported.close();
    },
  );

  // One keeps files and the other a database, which another machine reads with no native library.
  test.runIf(agent === "claude" || agent === "opencode")(
    "is imported on another machine, and goes on there",
    { timeout: 240_000 },
    async () => {
      const far = await addMachine(host, "box", { env: { PATH: terminal.PATH } });
      const whose = { agent, profile: "stock", machine: "box" };
      const row = (await host.call("agents.list", { machine: "box" })).find(
        ({ id }) => id === agent,
      );
      await run(row?.command[0] ?? "", once("SAY: afar", []), far.project);

      const found = await host.call("continuity.scan", whose);
      const { id = "" } = found.find(({ cwd }) => cwd === far.place()) ?? {};
      const command = ["import", id, "--agent", agent, "--profile", "stock", "--machine", "box"];
      expect(await host.json(command)).toEqual({ imported: 1, skipped: 0, failed: 0 });
      const again = await host.call("continuity.scan", whose);
      const { session = "" } = again.find((each) => each.id === id) ?? {};
      const talk = new Conversation(host, session, far.project);
      await talk.run("SAY: on");
      expect(await said(talk)).toEqual(["SAY: afar", "afar", "SAY: on", "on"]);
      const { terminal: handed } = await host.call("continuity.handOff", { session });
      expect(handed).toMatchObject({ machine: "box", cwd: far.project });
    },
  );
}
