import { setTimeout as sleep } from "node:timers/promises";
import { version } from "#package";
import { failureOf, objectIn, request, urlOf, waitOf } from "../http.ts";
import { type Link, type Platform, PlatformError } from "../platform.ts";
import { Socket } from "../socket.ts";
import { defuse } from "../text.ts";

interface User {
  id: string;
  username: string;
  bot?: boolean;
}

/** The parts of every event that are read here. */
interface Data {
  heartbeat_interval: number;
  session_id: string;
  resume_gateway_url: string;
  id: string;
  channel_id: string;
  guild_id?: string;
  author?: User;
  content: string;
  timestamp: string;
  user?: User;
  token: string;
  data?: { custom_id?: string };
}

interface Gateway {
  url: string;
  session_start_limit: { remaining: number; reset_after: number };
}

interface Resumable {
  session: string;
  url: string;
  sequence: number;
}

const op = {
  dispatch: 0,
  beat: 1,
  identify: 2,
  resume: 6,
  reconnect: 7,
  invalid: 9,
  hello: 10,
  ack: 11,
};
const directMessages = 1 << 12;
const suppressEmbeds = 1 << 2;
const deferredUpdate = 6;
const spareSessions = 10;
/** Close codes. */
const refusals = new Set([4004, 4010, 4011, 4012, 4013, 4014]);
const unresumable = new Set([4003, 4007, 4009]);

/** A backslash inside a link would become part of it. A numbered list would be numbered anew. */
function escape(text: string): string {
  return defuse(text).replace(
    /\b(https?:\/\/[A-Za-z0-9.:-]+(?:[/?#][\w./?=&%#:~+,;!$()-]*)?)|[\\*_~`|<>[\]#-]|\.(?<=^ *\d+\.)(?= )/gm,
    (mark, link?: string) => link ?? `\\${mark}`,
  );
}

/** Direct messages, by the gateway. */
export function open(link: Link): Platform {
  const { signal, receive } = link;
  const { token = "", address = "https://discord.com" } = link.credentials;
  const headers = {
    authorization: `Bot ${token}`,
    "user-agent": `DiscordBot (bosun, ${version})`,
  };
  const emptyUntil = new Map<string, number>();

  async function call<T>(path: string, input?: object): Promise<Partial<T>> {
    const wait = (emptyUntil.get(path) ?? 0) - Date.now();
    if (wait > 0) await sleep(wait, undefined, { signal });
    emptyUntil.delete(path);
    type Body = T & { message: string; retry_after: number };
    const reply = await request<Body>(urlOf(address, `/api/v10${path}`), input, {
      signal,
      headers,
    });
    if (!reply.ok) throw failureOf(reply, reply.body.message, waitOf(reply.body.retry_after));
    if (reply.headers.get("x-ratelimit-remaining") === "0")
      emptyUntil.set(
        path,
        Date.now() + (waitOf(reply.headers.get("x-ratelimit-reset-after")) ?? 0),
      );
    return reply.body;
  }

  function take(event: string | undefined, data: Data): void {
    const user = data.author ?? data.user;
    if (data.guild_id || !user || user.bot) return;
    const from = {
      id: data.id,
      sender: user.id,
      name: user.username,
      chat: data.channel_id,
      group: false,
    };
    if (event === "MESSAGE_CREATE")
      receive({ ...from, at: Date.parse(data.timestamp), text: data.content });
    if (event !== "INTERACTION_CREATE" || !data.data?.custom_id) return;
    receive({ ...from, at: Date.now(), text: data.data.custom_id, pressed: true });
    // It is refused after three seconds, which changes nothing.
    call(`/interactions/${data.id}/${data.token}/callback`, { type: deferredUpdate }).catch(
      () => {},
    );
  }

  async function gateway(resumes: boolean): Promise<string> {
    const { url = "", session_start_limit: limit } = await call<Gateway>("/gateway/bot");
    // Discord resets the token of a bot that uses up its sessions for the day.
    if (resumes || !limit || limit.remaining > spareSessions) return url;
    const problem = "The bot has started nearly all the sessions that Discord allows in a day";
    throw new PlatformError("passing", problem, limit.reset_after);
  }

  async function listen(): Promise<void> {
    let state = objectIn<Resumable>(link.recall("gateway") ?? "");
    const keep = (next: Partial<Resumable>): void =>
      link.remember("gateway", JSON.stringify((state = next)));
    const url = new URL(state.url ?? (await gateway(state.session !== undefined)));
    url.search = "v=10&encoding=json";

    let acknowledged = true;
    let isAccepted = false;
    const beat = (): void => socket.send({ op: op.beat, d: state.sequence ?? null });
    const greet = (interval: number): void => {
      const check = (): void => {
        if (acknowledged) beat();
        else socket.end();
        acknowledged = false;
      };
      socket.every(interval, check, interval * Math.random());
      const properties = { os: process.platform, browser: "bosun", device: "bosun" };
      socket.send(
        state.session
          ? { op: op.resume, d: { token, session_id: state.session, seq: state.sequence } }
          : { op: op.identify, d: { token, intents: directMessages, properties } },
      );
    };

    const socket: Socket = new Socket(url.href, { signal }, (data) => {
      const frame: { op: number; d: Data; s: number; t?: string } = JSON.parse(data.toString());
      if (frame.op === op.hello) greet(frame.d.heartbeat_interval);
      if (frame.op === op.beat) beat();
      if (frame.op === op.ack) acknowledged = true;
      if (frame.op === op.invalid && !frame.d) keep({});
      if (frame.op === op.invalid || frame.op === op.reconnect) socket.end();
      if (frame.op !== op.dispatch) return;
      if (frame.t === "READY")
        state = { session: frame.d.session_id, url: frame.d.resume_gateway_url };
      if (frame.t === "READY" || frame.t === "RESUMED") {
        isAccepted = true;
        link.connected();
      } else take(frame.t, frame.d);
      keep({ ...state, sequence: frame.s });
    });

    const code = await socket.ended.finally(() => {
      // The address for resuming may be gone for good. The main one resumes too.
      if (!isAccepted && !signal.aborted) keep({ ...state, url: undefined });
    });
    if (unresumable.has(code)) keep({});
    if (refusals.has(code))
      throw new PlatformError("credentials", `Discord refused the bot (close code ${code})`);
  }

  return {
    limit: 2000,
    size: (text) => escape(text).length,
    // Discord names each route's limit in its replies. This is the one for a whole bot.
    rates: () => [[50, 1000]],
    buttons: "beside",
    listen,

    async send({ chat, key, text, buttons }) {
      const row = buttons?.map(({ label, command }) => ({
        type: 2,
        style: 2,
        label,
        custom_id: command,
      }));
      await call(`/channels/${encodeURIComponent(chat)}/messages`, {
        content: escape(text),
        allowed_mentions: { parse: [] },
        flags: suppressEmbeds,
        nonce: key,
        enforce_nonce: true,
        components: row && [{ type: 1, components: row }],
      });
    },
  };
}
