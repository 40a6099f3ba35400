import type { WebSocket } from "@fastify/websocket";
import { z } from "zod";
import type { Caller } from "#contracts/callers.ts";
import { BosunError } from "#contracts/errors.ts";
import type { FeedMessage, FollowerMessage } from "#contracts/feed.ts";
import { feedRoutes, isFeed } from "#contracts/routes.ts";
import type { Following } from "#runtime/feeds/following.ts";
import type { EncodedBatch } from "#runtime/feeds/topic.ts";

const Message: z.ZodType<FollowerMessage> = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("follow"),
    id: z.number(),
    feed: z.string(),
    scope: z.string().optional(),
    cursor: z.object({ epoch: z.string(), revision: z.int().min(0) }).optional(),
  }),
  z.object({ type: z.literal("unfollow"), id: z.number() }),
]);

const backlogBytes = 1024 * 1024;
const invalidPayload = 1007;

/** One client's feeds. A client that reads slowly is paused and catches up later. */
export class FeedSocket {
  readonly #stops = new Map<number, () => void>();
  #outgoing: string[] = [];
  #onWritten: (() => void)[] = [];

  constructor(
    private readonly socket: WebSocket,
    private readonly caller: Caller,
    private readonly following: Pick<Following, "follow">,
  ) {}

  listen(): void {
    this.socket.on("message", (data) => this.#receive(String(data)));
    this.socket.on("close", () => this.#stops.forEach((stop) => stop()));
  }

  #receive(text: string): void {
    let message: FollowerMessage;
    try {
      message = Message.parse(JSON.parse(text));
    } catch {
      return this.socket.close(
        invalidPayload,
        'Send {"type": "follow" or "unfollow", "id", "feed"} as JSON',
      );
    }
    this.#stops.get(message.id)?.();
    this.#stops.delete(message.id);
    if (message.type === "follow") this.#follow(message);
  }

  #follow({ id, feed, scope = "", cursor }: FollowerMessage & { type: "follow" }): void {
    const onError = (error: BosunError): void => {
      this.#stops.get(id)?.();
      this.#stops.delete(id);
      this.#send(JSON.stringify({ id, error } satisfies FeedMessage));
    };
    if (!isFeed(feed)) {
      return onError(
        new BosunError(
          "not_found",
          `There is no feed ${feed}.`,
          `Choose from ${Object.keys(feedRoutes).join(", ")}.`,
        ),
      );
    }
    if (Boolean(feedRoutes[feed].scope) !== Boolean(scope)) {
      return onError(
        new BosunError("invalid", `The feed ${feed} ${scope ? "takes no" : "needs a"} scope.`),
      );
    }
    const onBatch = ({ changes, ...head }: EncodedBatch): Promise<void> | undefined => {
      this.#send(`{"id":${id},"batch":{"changes":${changes},${JSON.stringify(head).slice(1)}}`);
      const keepingUp = !head.more && this.socket.bufferedAmount < backlogBytes;
      return keepingUp ? undefined : new Promise((resolve) => this.#onWritten.push(resolve));
    };
    this.#stops.set(
      id,
      this.following.follow(feed, scope, this.caller, { cursor, onBatch, onError }),
    );
  }

  #send(message: string): void {
    if (this.#outgoing.push(message) > 1) return;
    queueMicrotask(() => {
      const onWritten = this.#onWritten.splice(0);
      this.socket.send(`[${this.#outgoing.splice(0).join()}]`, () =>
        onWritten.forEach((resume) => resume()),
      );
    });
  }
}
