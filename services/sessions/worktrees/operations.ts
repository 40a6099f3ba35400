import { BosunError } from "#contracts/errors.ts";
import { machineOf, pathOf, placeOf } from "#contracts/places.ts";
import { findPath } from "#machine/sessions/folders.ts";
import type { Service } from "#runtime/service.ts";
import { fork } from "../branching/fork.ts";
import { close } from "../conversation/commands.ts";
import type { Conversation } from "../conversation/state.ts";
import { addNotice } from "../conversation/updates.ts";
import type { Parts } from "../parts.ts";
import { holdsPlace } from "../projects/places.ts";
import { joinSessions } from "./hooks.ts";

export function serveWorktrees(service: Service, parts: Parts): void {
  const { records, runners, hooks, machines } = parts;
  const leaving = new Set<{ path: string }>();

  const refuseWhileLeaving = async ({ cwd }: Pick<Conversation, "cwd">): Promise<undefined> => {
    if ([...leaving].some(({ path }) => holdsPlace(path, cwd)))
      throw new BosunError("conflict", `The worktree at ${pathOf(cwd)} is being removed.`);
  };
  hooks.beforeTurn.push(refuseWhileLeaving);
  joinSessions(service, parts);

  const sessionsIn = (path: string): Conversation[] =>
    runners
      .active()
      .map(({ state }) => state)
      .filter(({ cwd }) => holdsPlace(path, cwd));

  function refuseWhileRunning(path: string): void {
    const busy = sessionsIn(path).find(
      ({ turn, queue }) => turn || queue.some((each) => !each.cancelled),
    );
    if (!busy) return;
    const hint = `Wait for it, or stop it with \`bosun cancel ${busy.id}\`.`;
    throw new BosunError("conflict", `“${busy.title}” is running in ${pathOf(path)}.`, hint);
  }

  service.handle("worktrees.remove", async (order, call) => {
    const { worktree } = await service.call("worktrees.find", { cwd: order.path });
    const real = await machines.of(order.path).run(findPath, pathOf(order.path));
    const named = placeOf(machineOf(order.path), real);
    const path = worktree?.cwd === named ? worktree.path : named;
    // No agent is ended for a removal that is then refused, or for a folder that is no worktree.
    const checked = sessionsIn(path).length > 0;
    if (worktree?.path === path) refuseWhileRunning(path);
    if (checked) await service.call("worktrees.destroy", { ...order, dryRun: true });
    refuseWhileRunning(path);

    const claim = { path };
    leaving.add(claim);
    try {
      for (const { id } of sessionsIn(path)) {
        await runners.untilSettled(id);
        runners.openEvenIfDeleted(id).perform(close);
        await runners.untilEnded(id);
      }
      const removed = await service.call("worktrees.destroy", order, { context: call.context });
      return call.commit(() => removed);
    } finally {
      leaving.delete(claim);
    }
  });

  // A fork, because the checkpoints of the old session are of another folder.
  service.handle("worktrees.leave", ({ session }, call) =>
    call.commit(() => {
      runners.flush(session);
      const source = runners.open(session).state;
      const { project: cwd, title } = source;
      if (!cwd) throw new BosunError("invalid", `Session ${session} is not in a worktree.`);
      const state = { ...fork(records, source, undefined), cwd, project: undefined, title };
      const notice = `Goes on in ${pathOf(cwd)}. The turns above ran in the worktree ${pathOf(source.cwd)}.`;
      runners.create(state).perform((step) => addNotice(step, "info", notice));
      return { session: state.id };
    }),
  );
}
