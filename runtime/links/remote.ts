import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { ServiceName } from "#contracts/callers.ts";
import { BosunError } from "#contracts/errors.ts";
import type { Destination } from "#contracts/links.ts";
import { routes } from "#contracts/routes.ts";
import { type CallOptions, Calls } from "../bus/calls.ts";
import { Streams } from "../bus/streams.ts";
import { followCall } from "../bus/subjects.ts";
import { Following } from "../feeds/following.ts";
import type { Spans } from "../spans.ts";
import { ChannelCarrier } from "./channel-carrier.ts";
import { believed } from "./doubt.ts";

/** A way to call, stream from and follow the services of one machine. */
export interface Way {
  calls: Calls;
  streams: Streams;
  following: Following;
}

/** The outpost answers under this name. */
const outpost = "workspace";
/** Keeps an outpost that drops each channel at once from taking a core. */
const redialMilliseconds = 100;

const isAct = (name: string): boolean => name !== followCall;

/** One service's way to another machine's outpost. It holds a channel from its first use on. */
export class Remote extends ChannelCarrier {
  readonly following: Following;
  readonly #calls: Calls;
  readonly #streams: Streams;
  #channel: Duplex | undefined;
  #dialling = false;
  /** Whether a call may have got there before the channel broke. */
  #cutOff = false;
  #waiting: Promise<boolean> | undefined;

  constructor(
    self: ServiceName,
    readonly machine: string,
    private readonly host: Way,
    spans: Spans,
  ) {
    super(self);
    this.#calls = new Calls(this, spans);
    this.#streams = new Streams(this, this.#calls);
    this.following = new Following(this, this.#calls);
  }

  /** Resolves with the output as JSON text. */
  send(name: string, input: unknown, options: CallOptions): Promise<string> {
    return this.#calls.send(outpost, name, input, options).catch(this.#explain);
  }

  open(name: string, input: unknown, options: CallOptions): Promise<Duplex> {
    return this.#streams.open(outpost, name, input, options).catch(this.#explain);
  }

  /** A channel of its own. It breaks with the link. */
  dial(to: Destination): Promise<Duplex> {
    const { service, deadline } = routes["links.channel"];
    const input = { machine: this.machine, to };
    return this.host.streams.open(service, "links.channel", input, { deadline });
  }

  /** Keeps the link trying for some minutes at most, and says whether it came up. */
  wait(): Promise<boolean> {
    const { service, deadline } = routes["links.wait"];
    return (this.#waiting ??= this.host.calls
      .send(service, "links.wait", { machine: this.machine }, { deadline })
      .then((reply) => (JSON.parse(reply) as { up: boolean }).up)
      .finally(() => (this.#waiting = undefined)));
  }

  /** With no channel, a message is lost. What matters is sent again at the gap that follows. */
  publish(subject: string, message: string | Buffer): void {
    if (this.#channel) this.write(this.#channel, subject, message);
    else if (subject.split(".")[2] === "call" && !this.#isPatient(subject)) void this.#connect();
  }

  /** A follower asks again at each deadline, which is no reason to try a link that is down. */
  #isPatient(subject: string): boolean {
    return this.#waiting !== undefined && subject.endsWith(`.${followCall}`);
  }

  async #connect(): Promise<void> {
    if (this.#dialling || this.#channel) return;
    this.#dialling = true;
    const channel = await this.dial("outpost").catch((error: BosunError) => error);
    this.#dialling = false;
    if (channel instanceof BosunError) return this.#giveUp(channel);
    const lost = (): void => {
      this.#channel = undefined;
      this.#cutOff = this.#calls.awaits(isAct);
      // It breaks the open streams, and has every call and follower ask again.
      setTimeout(() => this.#channel || this.emit("gap", undefined), redialMilliseconds);
    };
    if (channel.destroyed) return lost();
    this.#channel = channel.on("close", lost);
    this.read(channel, (subject, message) => this.deliver(subject, message));
    this.emit("gap", undefined);
  }

  /** Calls fail, but followers wait for a link that may come back. */
  async #giveUp(error: BosunError): Promise<void> {
    const { code, message, hint = "" } = error;
    if (code !== "link_down" && code !== "unavailable") return this.#calls.fail(error);
    const unsure = `What was under way may have been done there. ${hint}`.trim();
    const said = this.#cutOff ? new BosunError(code, message, unsure) : error;
    this.#cutOff = false;
    this.#calls.fail(said, isAct);
    while (this.following.active && !this.#channel) {
      // A machine that is forgotten meanwhile is found out by dialling it.
      if (await this.wait().catch(() => sleep(redialMilliseconds, true))) return this.#connect();
    }
  }

  /** A machine's word must not make a client try for ever. */
  readonly #explain = (error: BosunError): never => {
    if (error.code !== "unavailable") throw believed(error);
    const advice = "`bosun links` shows how its link stands.";
    throw new BosunError("link_down", `${this.machine} did not answer in time.`, advice);
  };
}
