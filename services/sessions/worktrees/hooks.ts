import { BosunError } from "#contracts/errors.ts";
import type { Output } from "#contracts/index.ts";
import { pathOf, placeOf } from "#contracts/places.ts";
import { quote } from "#machine/quote.ts";
import { findIfNearWorktree, isThere } from "#machine/sessions/folders.ts";
import type { Service } from "#runtime/service.ts";
import type { Conversation } from "../conversation/state.ts";
import { addNotice } from "../conversation/updates.ts";
import type { Parts } from "../parts.ts";
import { writtenThere } from "../projects/places.ts";

/** Only a session in a worktree has a `project`, so the others pay nothing for these. */
export function joinSessions(service: Service, { hooks, runners, records, machines }: Parts): void {
  hooks.projectOf.push(async (named, { context }) => {
    // Any other session starts even while the workspace service does not answer.
    const machine = machines.of(named);
    const folder = await machine.run(findIfNearWorktree, await writtenThere(service, named));
    if (folder === null) return undefined;
    const cwd = placeOf(machine.name, folder);
    const { worktree } = await service.call("worktrees.find", { cwd }, { context });
    return worktree?.state === "present" ? worktree.project : undefined;
  });

  hooks.create.push(async (beginning, { worktree: source, title }, { id, context }) => {
    if (!source) return beginning;
    const order = { cwd: beginning.cwd, source, title, hold: true };
    const made = await service.call("worktrees.create", order, { id, context });
    return { ...beginning, cwd: made.cwd, project: made.project };
  });

  /** Waits out the command after create, unless the turn is stopped first. */
  async function prepared(state: Conversation): Promise<Output<"worktrees.prepare">> {
    const turn = state.turn?.number;
    for (;;) {
      const reply = await service.call("worktrees.prepare", { cwd: state.cwd });
      const { when, state: phase } = reply.worktree?.command ?? {};
      if (when !== "afterCreate" || phase !== "running" || state.turn?.number !== turn)
        return reply;
    }
  }

  hooks.launch.push(async (program, state) => {
    if (!state.project) return program;
    // An agent reads the project's settings and tools as it starts.
    await prepared(state);
    const { variables } = await service.call("worktrees.find", { cwd: state.cwd });
    return { ...program, env: { ...program.env, ...variables } };
  });

  hooks.beforeTurn.push(async (state, turn) => {
    if (!state.project) return undefined;
    const first = turn === 1 && (await service.call("worktrees.find", { cwd: state.cwd })).worktree;
    if (first && state.turn?.number === turn && state.timeline.length === state.turn.position) {
      const text = `Working in a worktree, on ${first.branch}. ${first.account}`;
      runners.openEvenIfDeleted(state.id).perform((step) => addNotice(step, "info", text));
    }
    const { worktree, briefing } = await prepared(state);
    const command = worktree?.command;
    if (first && command?.when === "afterCreate" && command.state === "failed") {
      const message = `The command after create ${command.summary}.\n${command.output.slice(-1000)}`;
      const hint = `Send the prompt again to go on without it, or run \`bosun worktrees setup ${quote(state.cwd)}\` first.`;
      throw new BosunError("failed", message.trim(), hint);
    }
    return state.prompted ? undefined : briefing;
  });

  hooks.beforePrompt.push((session) => {
    const row = records.sessions.get(session);
    if (!row || row.project === row.cwd || row.waitsFor === "link") return undefined;
    // A prompt is stored even while the worktree's machine cannot be asked.
    const look = async (): Promise<boolean> => machines.of(row.cwd).run(isThere, pathOf(row.cwd));
    return look()
      .catch(() => true)
      .then((isPresent) => {
        if (isPresent) return;
        const hint = `\`bosun worktrees restore ${quote(row.cwd)}\` brings it back, and \`bosun worktrees leave ${session}\` goes on in ${pathOf(row.project)}.`;
        throw new BosunError("not_found", "This session's worktree is gone.", hint);
      });
  });
}
