import { Conversation } from "../../e2e/harness/conversation.ts";
import { addSshMachine } from "../../e2e/harness/sshd.ts";
import { percentile, timed } from "../probes.ts";
import { type Figures, type Row, ownHostOf, ready } from "./row.ts";

const delay = 100;

/** Through a real sshd behind a proxy: the round trips that each step of a session costs. */
export const farTurn: Row = async (host) => {
  await ready(host);
  const own = ownHostOf(host);
  await own.addFaultAgent();
  const box = await addSshMachine(own);

  async function oneSession(): Promise<Record<string, number>> {
    let talk!: Conversation;
    let agent = "";
    const steps = {
      create: async () => (talk = await Conversation.start(own, "say first", { cwd: box.place() })),
      start: () => talk.heard("first"),
      end: () => talk.result(),
      command: () => own.call("composer.run", { cwd: box.place(), command: "true" }),
      processes: async () => {
        const { processes } = await own.call("processes.list", { session: talk.session });
        agent = processes[0]?.id ?? "";
      },
      output: () => own.call("processes.output", { session: talk.session, process: agent }),
      prompt: () => talk.send("say second ;; ask ;; gate never").then(() => talk.heard("second")),
      answer: () => talk.answer(true).then(() => talk.heard("once")),
      cancel: () => talk.cancel().then(() => talk.becomes(({ status }) => status === "cancelled")),
    };
    const times: Record<string, number> = {};
    for (const [name, work] of Object.entries(steps)) times[name] = (await timed(work)).wall;
    await talk.result();
    await talk.close();
    return times;
  }

  async function medians(added: number): Promise<Record<string, number>> {
    box.wire.delay = added;
    const runs: Record<string, number>[] = [];
    while (runs.length < 5) runs.push(await oneSession());
    const medianOf = (name: string): number =>
      percentile(
        runs.map((run) => run[name] ?? 0),
        0.5,
      );
    return Object.fromEntries(Object.keys(runs[0] ?? {}).map((name) => [name, medianOf(name)]));
  }

  const [direct, delayed] = [await medians(0), await medians(delay)];
  const figures: Figures = {};
  for (const [name, milliseconds] of Object.entries(direct)) {
    figures[`${name}Ms`] = milliseconds;
    figures[name] = ((delayed[name] ?? 0) - milliseconds) / delay;
  }
  return figures;
};
