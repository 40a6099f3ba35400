import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { type Calls, createCalls } from "#client/calls.ts";
import { FeedClient } from "#client/feeds.ts";
import { retryDelay } from "#client/retry.ts";
import type { Cursor } from "#contracts/feed.ts";
import type { FeedName } from "#contracts/index.ts";
import { findHome } from "#runtime/home.ts";
import { readStatus } from "#supervisor/status.ts";
import { Command, type CommandOptions, type Finished } from "./command.ts";
import { Follower } from "./follower.ts";
import { build, tools } from "./paths.ts";
import { endProcessesOf, ended, signal } from "./processes.ts";
import { type Scratch, type ScratchOptions, createScratch } from "./scratch.ts";
import { eventually } from "./waiting.ts";

export interface HostOptions extends ScratchOptions {
  /** The `bosun.js` to run. Default: that of the build under test. */
  program?: string;
}

export interface Status {
  url: string;
  processes: { name: string; pid: number; state: string }[];
}

/** With `retryDelay`, about a minute. */
const mostAttempts = 40;

/** A real Bosun in a scratch folder, driven as a user would: by its CLI, HTTP and WebSocket. */
export class Host {
  readonly scratch: Scratch;
  /** Set by `up`. */
  url = "";
  /** Calls with the API token. Like the CLI's and the UI's, they wait out a restart. */
  readonly call: Calls["call"];
  readonly read: Calls["read"];
  readonly readBytes: Calls["readBytes"];
  readonly upload: Calls["upload"];
  readonly #program: string;
  #token: string | undefined;
  #feeds: FeedClient | undefined;
  #disposed = false;

  constructor(options: HostOptions = {}) {
    this.scratch = createScratch(options);
    this.#program = options.program ?? join(build, "bosun.js");
    const calls = createCalls(
      (path, body, headers) =>
        fetch(this.url + path, { method: "POST", body, headers: { ...headers, ...this.bearer } }),
      async (attempt) => {
        if (this.#disposed || attempt > mostAttempts) throw new Error("The host does not answer");
        await sleep(retryDelay(attempt));
      },
    );
    this.call = calls.call;
    this.read = calls.read;
    this.readBytes = calls.readBytes;
    this.upload = calls.upload;
  }

  /** A path in the data folder, as this process can reach it. */
  inside(...path: string[]): string {
    return join(this.scratch.data, ...path);
  }

  get token(): string {
    this.#token ??= readFileSync(this.inside("api-token"), "utf8").trim();
    return this.#token;
  }

  get bearer(): { authorization: string } {
    return { authorization: `Bearer ${this.token}` };
  }

  /** Starts `bosun ARGS` in the project folder. */
  spawn(args: string[], options: CommandOptions = {}): Command {
    const { node, project, env } = this.scratch;
    return new Command(node, [this.#program, ...args], {
      cwd: project,
      ...options,
      env: { ...env, ...options.env },
    });
  }

  /** Runs `bosun ARGS` to its end, whatever its exit status. */
  cli(args: string[], options?: CommandOptions): Promise<Finished> {
    return this.spawn(args, options).finished;
  }

  /** Runs `bosun --json ARGS`, which must succeed. */
  async json<T>(args: string[], options?: CommandOptions): Promise<T> {
    const { status, stdout, stderr } = await this.cli(["--json", ...args], options);
    if (status !== 0) throw new Error(`bosun ${args.join(" ")}: ${status}\n${stdout}${stderr}`);
    return JSON.parse(stdout) as T;
  }

  /** Starts on a free port, and later on the same one, so that open clients find it again. */
  async up(): Promise<this> {
    const port = this.url ? new URL(this.url).port : "0";
    this.url = new URL((await this.json<Status>(["up", "--port", port])).url).origin;
    this.#token = undefined;
    return this;
  }

  async down(...flags: string[]): Promise<void> {
    await this.json(["down", ...flags]);
  }

  status(): Promise<Status> {
    return this.json(["status"]);
  }

  /** Sends SIGKILL to the processes named, all at once, and waits until they are gone. */
  async kill(...names: string[]): Promise<void> {
    const pids = await this.pids(...names);
    for (const pid of pids) signal(pid, "SIGKILL");
    await Promise.all(pids.map(ended));
  }

  /** Waits for any of them that is being restarted. */
  pids(...names: string[]): Promise<number[]> {
    return eventually(`${names.join(" and ")} to have a process`, () => {
      const { processes } = readStatus(findHome({ BOSUN_HOME: this.inside() }));
      const pids = names.flatMap((name) => processes.find((each) => each.name === name)?.pid ?? []);
      return pids.length === names.length && pids;
    });
  }

  /** Opens the feed socket. Give other headers to be someone else. */
  dial(headers: Record<string, string> = this.bearer, protocols: string[] = []): WebSocket {
    return new WebSocket(`${this.url.replace(/^http/, "ws")}/api/feed`, protocols, { headers });
  }

  /** Follows a feed until the host is disposed of, across restarts. */
  follow<N extends FeedName>(feed: N, scope?: string, cursor?: Cursor): Follower<N> {
    this.#feeds ??= new FeedClient(() => this.dial());
    return new Follower(this.#feeds, feed, scope, cursor);
  }

  /** A new, empty folder. */
  folder(prefix = "folder"): string {
    return mkdtempSync(join(this.scratch.root, `${prefix}-`));
  }

  /** Where the fault agent keeps the history that it replays on resuming. */
  get agentStore(): string {
    return join(this.scratch.root, "agent-store");
  }

  /** Adds the fault agent. Its verbs are in `e2e/tools/fault-agent`. */
  async addFaultAgent(agent = "fault", variables: Record<string, string> = {}): Promise<void> {
    mkdirSync(this.agentStore, { recursive: true });
    await this.call("agents.add", {
      agent,
      command: [this.scratch.node, tools.faultAgent],
      variables: { AGENT_STORE: this.agentStore, ...variables },
    });
  }

  /** The text of each log file, by its name. */
  logs(): Record<string, string> {
    const folder = join(this.scratch.data, "private", "logs");
    const names = existsSync(folder) ? readdirSync(folder) : [];
    return Object.fromEntries(
      names.map((name) => [name, readFileSync(join(folder, name), "utf8")]),
    );
  }

  /** Leaves no process and no file, whatever state the host is in. BOSUN_TEST_KEEP keeps files. */
  async dispose(): Promise<void> {
    this.#disposed = true;
    this.#feeds?.close();
    await endProcessesOf(this.scratch.root);
    if (process.env.BOSUN_TEST_KEEP) console.log(`Kept ${this.scratch.root}`);
    else rmSync(this.scratch.root, { recursive: true, force: true });
  }
}
