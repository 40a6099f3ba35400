import ssh2, {
  type AnyAuthMethod,
  type BaseAgent,
  type Prompt,
  type SignCallback,
  type SigningRequestOptions,
} from "ssh2";
import { type Identity, type Keyring, identities, mostTries } from "./identities.ts";
import type { Question } from "./questions.ts";

type Tries = AsyncGenerator<AnyAuthMethod, void>;

/** The ways to sign in to one server, one after another. */
export class SignIn {
  /** The last one, which on success is the one that worked. */
  how = "no password";
  readonly #tried = new Set<string>();
  readonly #obstacles = new Set<string>();
  readonly #keyring: Keyring;
  /** Those that the server would go on with. */
  #methods: string[] = [];
  /** It took the last key, so if it asks on, it wants a second factor. */
  #signed = false;
  #declined = false;
  #lastPassword: string | undefined;

  /** A password is remembered under the host's key, so that no other server is ever sent it. */
  constructor(
    keyring: Omit<Keyring, "note">,
    private readonly hostKey: () => string,
    /** Ends the connection, since a conversation has no way to say no. */
    private readonly giveUp: () => void,
  ) {
    this.#keyring = { ...keyring, note: (obstacle) => this.#obstacles.add(obstacle) };
  }

  succeeded(): void {
    if (this.#lastPassword) this.#keyring.remembered.set(this.#passwordId, this.#lastPassword);
  }

  /** Says why. A remembered password is dropped, so that a changed one is not sent again. */
  failed(): string {
    this.#keyring.remembered.delete(this.#passwordId);
    const tried = [...this.#tried];
    const refused = tried.length > 0 ? `It did not take ${tried.join(", ")}.` : "";
    const wants = `It asks for: ${this.#methods.join(", ")}.`;
    return [`Could not sign in as ${this.#account}.`, refused, ...this.#obstacles, wants]
      .filter(Boolean)
      .join(" ");
  }

  async *tries(): AsyncGenerator<AnyAuthMethod, void, string[]> {
    const { hop, chosen } = this.#keyring;
    const ways: Record<string, Tries> = {
      publickey: this.#keys(),
      "keyboard-interactive": this.#conversations(),
      password: this.#passwords(),
    };
    const askWhatIsLeft = { type: "none", username: hop.user } as const;
    this.#methods = yield askWhatIsLeft;
    // Whoever chose a key wants no question when it is refused, unless it was one factor of two.
    let wanted = chosen ? ["publickey"] : hop.methods;
    for (;;) {
      const method = wanted.find((each) => ways[each] && this.#methods.includes(each));
      if (!method) return;
      const next = await ways[method]?.next();
      if (!next || next.done) delete ways[method];
      else this.#methods = yield next.value;
      if (!this.#signed) continue;
      // ssh2 drops the server's reply to an agent's key, and with it the methods that are left.
      this.#signed = false;
      this.#methods = yield askWhatIsLeft;
      wanted = hop.methods;
    }
  }

  get #account(): string {
    return `${this.#keyring.hop.user}@${this.#keyring.hop.hostName}`;
  }

  get #passwordId(): string {
    return `${this.#account} ${this.hostKey()}`;
  }

  #note(how: string): void {
    this.#tried.add((this.how = how));
  }

  async *#keys(): Tries {
    for await (const identity of identities(this.#keyring)) {
      const label = `the key ${identity.label}`;
      this.#note(label);
      const sign: Identity["sign"] = async (data, options) => {
        this.#tried.delete(label);
        const signature = await identity.sign(data, options);
        this.#signed = signature !== undefined;
        return signature;
      };
      const agent = agentOf({ ...identity, sign });
      yield { type: "agent", username: this.#keyring.hop.user, agent };
    }
  }

  async *#passwords(): Tries {
    for (let tries = 0; tries < mostTries; tries++) {
      const [password] = (await this.#password()) ?? [];
      if (password === undefined) return;
      yield { type: "password", username: this.#keyring.hop.user, password };
    }
  }

  async *#conversations(): Tries {
    let asked = true;
    for (let tries = 0; asked && !this.#declined && tries < mostTries; tries++) {
      asked = false;
      yield {
        type: "keyboard-interactive",
        username: this.#keyring.hop.user,
        prompt: (title, instructions, _language, prompts, finish) => {
          asked = true;
          void this.#reply([title, instructions], prompts).then((answers) =>
            answers ? finish(answers) : this.giveUp(),
          );
        },
      };
    }
  }

  async #reply(preamble: string[], prompts: Prompt[]): Promise<string[] | undefined> {
    const fields = prompts.map(({ prompt, echo }) => ({
      title: prompt.trim().replace(/:$/, "").slice(0, 200),
      secret: !echo,
    }));
    const [only] = fields;
    if (fields.length === 1 && only?.secret && /^(\(\S+\) )?password( for \S+)?$/i.test(only.title))
      return this.#password();
    const said = [...preamble, ...fields.map(({ title }) => title)].filter(Boolean).join(" / ");
    const answers = await this.#ask({
      summary: `${this.#account} asks: ${said.slice(0, 500)}`,
      fields,
    });
    if (answers) this.#note("the answers");
    return answers;
  }

  /** The one that worked last time, and after that whatever the person types. */
  async #password(): Promise<string[] | undefined> {
    const { remembered } = this.#keyring;
    const again = this.#tried.has("the password");
    if (again) remembered.delete(this.#passwordId);
    const known = remembered.get(this.#passwordId);
    const summary = `${again ? "That was wrong. " : ""}Enter the password of ${this.#account}.`;
    const fields = [{ title: "Password", secret: true }];
    const answers = known === undefined ? await this.#ask({ summary, fields }) : [known];
    this.#lastPassword = answers?.[0];
    if (answers) this.#note("the password");
    return answers;
  }

  async #ask(question: Question): Promise<string[] | undefined> {
    const answers = this.#declined ? undefined : await this.#keyring.ask(question);
    if (answers) return answers;
    this.#declined = true;
    this.#obstacles.add("Its question was not answered.");
    return undefined;
  }
}

/** As an agent, a key is offered first and asked to sign only if the server would take it. */
function agentOf({ publicKey, sign }: Identity): BaseAgent {
  const methods: Pick<BaseAgent, "getIdentities"> & { sign: unknown } = {
    getIdentities: (done) => done(null, [publicKey]),
    sign: (_key: unknown, data: Buffer, options: SigningRequestOptions, done: SignCallback) =>
      void sign(data, options).then((signature) =>
        signature ? done(null, signature) : done(new Error("The key did not sign")),
      ),
  };
  return Object.assign(Object.create(ssh2.BaseAgent.prototype), methods);
}
