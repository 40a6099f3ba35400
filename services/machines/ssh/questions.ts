import { BosunError } from "#contracts/errors.ts";
import type { Field } from "#contracts/questions.ts";
import { machineRequestPrefix } from "#contracts/request-sources.ts";
import { newId } from "#runtime/ids.ts";
import { Requests, nameOf } from "#runtime/requests.ts";
import type { Service } from "#runtime/service.ts";
import type { Store } from "#runtime/store/store.ts";

const patience = 5 * 60_000;

export interface Question {
  summary: string;
  /** None for a yes or no. */
  fields?: { title: string; secret: boolean }[];
}

/** One answer for each field, or undefined if the person refused or never came. */
export type Ask = (question: Question, signal?: AbortSignal) => Promise<string[] | undefined>;

type Waiter = (answers: string[] | undefined) => void;

/** What signing in asks a person. Answers pass through memory only. */
export class Questions {
  readonly requests: Requests;
  readonly #waiters = new Map<string, Set<Waiter>>();

  constructor(store: Store) {
    this.requests = new Requests(store);
    // Their connections ended with the last process.
    for (const { id } of this.requests.open.all()) this.requests.open.remove(id);
  }

  /** A test and a link that ask the same at once share one request. */
  ask(machine: string, question: Question, signal?: AbortSignal): ReturnType<Ask> {
    if (signal?.aborted) return Promise.resolve(undefined);
    const { open } = this.requests;
    const same = open
      .all()
      .find((each) => each.machine === machine && each.summary === question.summary);
    const id = same?.id ?? this.#raise(machine, question);
    const waiters = this.#waiters.get(id) ?? new Set();
    this.#waiters.set(id, waiters);
    return new Promise((resolve) => {
      const leave: Waiter = (answers) => {
        clearTimeout(deadline);
        signal?.removeEventListener("abort", giveUp);
        waiters.delete(leave);
        if (waiters.size === 0 && this.#waiters.delete(id)) open.remove(id);
        resolve(answers);
      };
      const giveUp = (): void => leave(undefined);
      const deadline = setTimeout(giveUp, patience);
      signal?.addEventListener("abort", giveUp);
      waiters.add(leave);
    });
  }

  answer(id: string, allow: boolean, given: Record<string, string>, by: string): void {
    const { summary, form = [] } = this.requests.require(id, "machine");
    const missing = allow && form.find((field) => given[field.id] === undefined);
    if (missing) {
      const hint = `Answer in the UI, or with \`bosun machines answer ${id}\`.`;
      throw new BosunError("invalid", `That request asks for: ${missing.title}.`, hint);
    }
    const acts =
      form.length > 0 ? (["answered", "declined"] as const) : (["allowed", "denied"] as const);
    this.requests.decide(id, { act: acts[allow ? 0 : 1], summary, by });
    const answers = allow ? form.map((field) => given[field.id] ?? "") : undefined;
    for (const waiter of this.#waiters.get(id) ?? []) waiter(answers);
  }

  withdraw(machine: string): void {
    for (const request of this.requests.open.all()) {
      if (request.machine !== machine) continue;
      for (const waiter of this.#waiters.get(request.id) ?? []) waiter(undefined);
    }
  }

  #raise(machine: string, { summary, fields }: Question): string {
    const id = machineRequestPrefix + newId();
    const form = fields?.map((field, index): Field => ({
      id: `${index}`,
      type: "text",
      required: true,
      choices: [],
      ...field,
    }));
    const createdAt = Date.now();
    const expiresAt = createdAt + patience;
    this.requests.open.put({ id, kind: "machine", machine, summary, form, createdAt, expiresAt });
    return id;
  }
}

export function serveQuestions(service: Service, questions: Questions): void {
  const { open } = questions.requests;
  service.feeds.serve("machines.requests", open);
  service.handle("machines.requests", () => open.all());
  // Not committed: a stored reply is found by a digest of the input, which here holds a password.
  service.handle("machines.answer", ({ request, allow, answers = {} }, { caller }) => {
    questions.answer(request, allow, answers, nameOf(caller));
    return {};
  });
}
