import { BosunError } from "#contracts/errors.ts";
import type { Batch, Cursor, FeedMessage, FollowerMessage } from "#contracts/feed.ts";
import type { FeedName, FeedRow } from "#contracts/index.ts";
import { retryDelay } from "./retry.ts";

/** What the browser's WebSocket and the `ws` package have in common. */
export interface Socket {
  readonly OPEN: number;
  readonly readyState: number;
  send(data: string): void;
  close(): void;
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
}

export interface Following<N extends FeedName> {
  scope?: string;
  /** Where to begin. Without one, the first batch is a reset. */
  cursor?: Cursor;
  onBatch(batch: Batch<FeedRow<N>>): void;
  /** The feed was refused, and following has ended. */
  onError(error: BosunError): void;
}

interface Follower extends Omit<Following<FeedName>, "onBatch"> {
  feed: FeedName;
  onBatch(batch: Batch): void;
}

/** Follows any number of feeds over one socket, and picks each up at its cursor after a drop. */
export class FeedClient {
  readonly #followers = new Map<number, Follower>();
  #socket: Socket | undefined;
  #lastId = 0;
  #attempt = 0;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly dial: () => Socket,
    private readonly onConnection: (connected: boolean) => void = () => {},
  ) {
    this.#connect();
  }

  /** Returns the function that stops following. */
  follow<N extends FeedName>(feed: N, following: Following<N>): () => void {
    const id = ++this.#lastId;
    const follower = { ...following, feed } as Follower;
    this.#followers.set(id, follower);
    this.#ask(id, follower);
    return () => {
      if (this.#followers.delete(id)) this.#send({ type: "unfollow", id });
    };
  }

  close(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    clearTimeout(this.#retry);
    socket?.close();
  }

  #connect(): void {
    const socket = this.dial();
    this.#socket = socket;
    socket.addEventListener("open", () => {
      this.#attempt = 0;
      for (const [id, follower] of this.#followers) this.#ask(id, follower);
      this.onConnection(true);
    });
    socket.addEventListener("message", ({ data }) => {
      for (const message of JSON.parse(String(data)) as FeedMessage[]) this.#receive(message);
    });
    // A close follows every error.
    socket.addEventListener("error", () => {});
    socket.addEventListener("close", () => {
      if (this.#socket !== socket) return;
      this.#retry = setTimeout(() => this.#connect(), retryDelay(++this.#attempt));
      this.onConnection(false);
    });
  }

  #receive(message: FeedMessage): void {
    const follower = this.#followers.get(message.id);
    if (!follower) return;
    if ("error" in message) {
      this.#followers.delete(message.id);
      follower.onError(BosunError.from(message.error));
      return;
    }
    follower.cursor = { epoch: message.batch.epoch, revision: message.batch.to };
    follower.onBatch(message.batch);
  }

  #ask(id: number, { feed, scope, cursor }: Follower): void {
    this.#send({ type: "follow", id, feed, scope, cursor });
  }

  #send(message: FollowerMessage): void {
    const socket = this.#socket;
    if (socket && socket.readyState === socket.OPEN) socket.send(JSON.stringify(message));
  }
}
