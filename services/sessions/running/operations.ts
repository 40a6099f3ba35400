import { BosunError } from "#contracts/errors.ts";
import { placeOf } from "#contracts/places.ts";
import type { TurnResult } from "#contracts/sessions.ts";
import { realFolder } from "#machine/files.ts";
import { newId } from "#runtime/ids.ts";
import { redact } from "#runtime/secrets.ts";
import type { Service } from "#runtime/service.ts";
import { type Beginning, change, close, newConversation } from "../conversation/commands.ts";
import {
  cancelAll,
  cancelOne,
  enqueue,
  interruptWith,
  previewOfPrompt,
} from "../conversation/queue.ts";
import type { Conversation, Prompt } from "../conversation/state.ts";
import { detailOf, latestTurnOf, sessionOf } from "../conversation/views.ts";
import type { Runner } from "./runner.ts";
import type { Parts } from "../parts.ts";
import { settleSeconds } from "./runners.ts";

const closeSeconds = 15;

export function serveSessions(
  service: Service,
  { records, runners, launcher, projects, attachments, settings, hooks }: Parts,
): void {
  const promptOf = (input: { prompt: string; attachments: string[] }): Prompt => {
    if (!input.prompt.trim() && input.attachments.length === 0)
      throw new BosunError("invalid", "The prompt is empty.", "Write something, or attach a file.");
    return {
      text: input.prompt,
      attachments: input.attachments.map((id) => attachments.require(id)),
    };
  };
  const submit = (runner: Runner, prompt: Prompt, interrupt = false): TurnResult => {
    const turn = runner.perform((step) => {
      const queued = enqueue(step, prompt);
      attachments.use(step.state.id, prompt.attachments);
      if (interrupt) interruptWith(step, queued);
      return queued;
    });
    return records.resultOf(runner.state, turn);
  };

  service.feeds.serve("sessions.list", records.sessions);
  service.feeds.serve("sessions.detail", records.details);

  service.handle("sessions.create", async (input, call) => {
    const cwd = await realFolder(placeOf(input.machine, input.cwd));
    const defaults = projects.get(cwd);
    const agent = input.agent ?? defaults?.agent;
    if (agent === undefined) {
      throw new BosunError(
        "invalid",
        "No agent was named, and this project has no default.",
        "`bosun agents` lists them.",
      );
    }
    const profile = input.profile ?? new Map(Object.entries(defaults?.profiles ?? {})).get(agent);
    const permissions = input.permissions ?? defaults?.permissions ?? "ask";
    await launcher.require(agent, profile);
    const prompt = promptOf(input);
    const { origin, confined, hostTools, options: choices } = input;
    const terms = { agent, profile, origin, cwd, permissions, confined, hostTools, choices };
    let beginning: Beginning = { id: newId(), ...terms };
    for (const hook of hooks.create) beginning = await hook(beginning, input, call);
    const title = prompt.text.trim() || previewOfPrompt(prompt);
    const state = newConversation(beginning, title, Date.now());
    return call.commit(() => submit(runners.create(state), prompt));
  });

  service.handle("sessions.prompt", (input, call) => {
    const commit = (): TurnResult =>
      call.commit(() => submit(runners.open(input.session), promptOf(input), input.interrupt));
    return runners.beforePrompt(input.session)?.then(commit) ?? commit();
  });

  service.handle("sessions.wait", async ({ session, turn: wanted, seconds }) => {
    const latest = latestTurnOf(runners.open(session).state);
    const turn = wanted ?? latest;
    const hasEnded = (): boolean => records.turnsOf(session).get(turn).status !== null;
    await runners.until(session, hasEnded, seconds);
    // Whoever hears that a turn has ended may edit its files at once, so its checkpoint comes first.
    const isSettled = ({ unsettled }: Conversation): boolean => unsettled?.number !== turn;
    return records.resultOf(await runners.until(session, isSettled, settleSeconds), turn);
  });

  service.handle("sessions.cancel", ({ session, turn }, call) =>
    call.commit(() => {
      const runner = runners.open(session);
      if (turn === undefined) runner.perform(cancelAll);
      else if (records.turnsOf(session).get(turn).status === null)
        runner.perform((step) => cancelOne(step, turn));
      return {};
    }),
  );

  service.handle("sessions.close", async ({ session }, call) => {
    const runner = runners.open(session);
    const child = runner.state.process?.child;
    const reply = call.commit(() => {
      runner.perform(close);
      return {};
    });
    await runners.until(
      session,
      ({ process }) => !process || process.child !== child,
      closeSeconds,
    );
    return reply;
  });

  service.handle("sessions.update", ({ session, ...changes }, call) =>
    call.commit(() => {
      const runner = runners.open(session);
      runner.perform((step) => change(step, changes));
      if (changes.permissions) runner.reviewAgain();
      return sessionOf(runner.state);
    }),
  );

  service.handle("sessions.list", () =>
    records.sessions.all().toSorted((a, b) => b.updatedAt - a.updatedAt),
  );

  service.handle("sessions.get", ({ session }) => {
    const { state } = runners.open(session);
    return { ...sessionOf(state), ...detailOf(state) };
  });

  service.handle("sessions.commands", ({ agent, cwd }) => records.commandsOf(agent, cwd));

  service.handle("sessions.log", ({ session }) => ({
    text: redact(runners.open(session).state.log),
  }));

  service.handle("sessions.settings", (changes, call) => {
    if (Object.keys(changes).length === 0) return settings.values;
    const values = call.commit(() => settings.change(changes));
    for (const runner of runners.active()) runner.act();
    return values;
  });
}
