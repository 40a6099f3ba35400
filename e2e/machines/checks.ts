import type { Check, MachineSettings, Step } from "#contracts/machines.ts";
import type { Host } from "../harness/host.ts";

/** Each step by its name, and the one that failed. */
export type Steps = Record<Step["step"], Step> & { failed?: Step };

export function stepsOf({ steps }: Check): Steps {
  const failed = steps.find(({ status }) => status === "failed");
  return { ...Object.fromEntries(steps.map((step) => [step.step, step])), failed } as Steps;
}

/** Tests settings without saving them. Each of `replies` answers one request, in order. */
export async function tryOut(
  host: Host,
  machine: string,
  draft: MachineSettings,
  ...replies: (string | boolean)[]
): Promise<Steps & { asked: string[] }> {
  const check = host.call("machines.test", { machine, draft, ask: replies.length > 0 });
  const requests = host.follow("machines.requests");
  const asked = new Map<string, string>();
  for (const reply of replies) {
    const next = requests.find((open) => open.machine === machine && !asked.has(open.id));
    const early = check.then((done) => Promise.reject(new Error(JSON.stringify(done))));
    const { id, summary } = await Promise.race([next, early]);
    asked.set(id, summary);
    const answers = typeof reply === "string" ? { 0: reply } : undefined;
    await host.call("machines.answer", { request: id, allow: reply !== false, answers });
  }
  return { ...stepsOf(await check), asked: [...asked.values()] };
}
