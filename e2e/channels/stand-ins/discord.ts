import type { IncomingMessage } from "node:http";
import type { WebSocket } from "ws";
import {
  type Answered,
  type Asked,
  type Said,
  StandIn,
  buttonsOf,
  onJson,
  send,
} from "./stand-in.ts";

const token = "stand-in.discord.token";

/** From Discord's developer documentation. It replays only to a session that resumes. */
export class Discord extends StandIn {
  readonly platform = "discord";
  sessionsLeft = 1000;
  /** The address for resuming takes a connection, and closes it. */
  resumeIsGone = false;
  readonly #dispatched: { op: 0; s: number; t: string; d: object }[] = [];
  #identified = false;

  get credentials(): Record<string, string> {
    return { token, address: this.address };
  }

  override chatWith(sender: string): string {
    return `9${sender}`;
  }

  protected override deliver({ number, at, sender, text, pressed }: Said): void {
    const user = { id: sender, username: "tester" };
    const common = { id: String(5000 + number), channel_id: this.chatWith(sender) };
    if (pressed)
      this.#dispatch("INTERACTION_CREATE", {
        ...common,
        type: 3,
        token: "once",
        user,
        data: { custom_id: text, component_type: 2 },
      });
    else
      this.#dispatch("MESSAGE_CREATE", {
        ...common,
        author: user,
        content: text,
        timestamp: new Date(at).toISOString(),
      });
  }

  #dispatch(t: string, d: object): void {
    const frame = { op: 0, s: this.#dispatched.length + 1, t, d } as const;
    this.#dispatched.push(frame);
    for (const socket of this.sockets) send(socket, frame);
  }

  protected override greet(socket: WebSocket, { url }: IncomingMessage): void {
    this.check(
      url?.includes("v=10") && url.includes("encoding=json"),
      "the gateway needs a version and an encoding",
    );
    if (this.resumeIsGone && url?.startsWith("/resume")) return socket.close(4000);
    send(socket, { op: 10, d: { heartbeat_interval: 5000 } });
    onJson(socket, ({ op, d }) => {
      if (op === 1) return send(socket, { op: 11 });
      if (d.token !== token) return socket.close(4004);
      this.sockets.add(socket);
      if (op === 2) {
        this.check(d.intents & (1 << 12), "direct messages need their intent");
        this.check(!this.#identified, "identified where it could resume");
        this.#identified = true;
        return this.#dispatch("READY", {
          session_id: "session",
          resume_gateway_url: `${this.socketAddress}/resume`,
        });
      }
      this.check(op === 6 && d.session_id === "session", "a resume names its session");
      for (const frame of this.#dispatched.slice(d.seq)) send(socket, frame);
      this.#dispatch("RESUMED", {});
    });
  }

  protected override respond({ path, headers, body }: Asked): Answered {
    this.check(headers["user-agent"]?.startsWith("DiscordBot ("), "a request names its client");
    if (headers.authorization !== `Bot ${token}`)
      return [401, { message: "401: Unauthorized", code: 0 }];
    const limit = { remaining: this.sessionsLeft, reset_after: 3_600_000 };
    if (path === "/api/v10/gateway/bot")
      return [200, { url: this.socketAddress, session_start_limit: limit }];
    if (path.startsWith("/api/v10/interactions/")) return [204, undefined];
    const [, chat] = /^\/api\/v10\/channels\/(\d+)\/messages$/.exec(path) ?? [];
    if (!chat) return [404, { message: "404: Not Found", code: 0 }];

    const { content, allowed_mentions, nonce, enforce_nonce, flags, components } = body;
    // Nothing is markup in a link, and nothing is an escape.
    const marks = /(https?:\/\/[^\s<]*[^\s<.,:;"')\]\\])|\\([^\w\s]|_)/g;
    const bare = content.replace(marks, "");
    this.check(content.length <= 2000, "a message has 2000 characters");
    this.check(nonce.length <= 25, "a nonce has 25 characters");
    this.check(allowed_mentions?.parse?.length === 0, "ping");
    this.check(!/[*_~`|<[]|^[#>-]|^ *\d+\. /m.test(bare), "markup");
    this.check(flags & 4, "a preview fetches an agent's link");
    const buttons = buttonsOf(components?.[0].components, (each) => [each.label, each.custom_id]);
    const wait = this.show(
      { chat, text: content.replace(marks, "$1$2"), buttons },
      enforce_nonce && nonce,
    );
    if (wait)
      return [429, { message: "You are being rate limited.", retry_after: wait, global: false }];
    // A bot hears its own messages.
    this.#dispatch("MESSAGE_CREATE", {
      id: nonce,
      channel_id: chat,
      author: { id: "7", bot: true },
      content,
    });
    return [200, { id: nonce }];
  }
}
