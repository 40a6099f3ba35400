import type { Caller, ServiceName } from "#contracts/callers.ts";
import type { Batch, Cursor } from "#contracts/feed.ts";
import type { FeedName } from "#contracts/index.ts";
import { feedRoutes } from "#contracts/routes.ts";
import type { Carrier } from "../bus/carrier.ts";
import type { Calls } from "../bus/calls.ts";
import { followCall, subjects } from "../bus/subjects.ts";
import { Follower, type Reader } from "./follower.ts";
import { type EncodedBatch, type FollowInput, decodeLive, topicOf } from "./topic.ts";

/** The feeds that this service follows, for itself or for its clients. */
export class Following {
  readonly #topics = new Map<string, { service: ServiceName; followers: Set<Follower> }>();

  constructor(
    private readonly bus: Carrier,
    private readonly calls: Calls,
  ) {
    bus.subscribe(subjects.feed(bus.self, "*"), (_subject, message) => {
      for (const [topic, batch] of message.toString().split("\n").map(decodeLive)) {
        for (const follower of this.#topics.get(topic)?.followers ?? []) follower.receive(batch);
      }
    });
    bus.on("gap", (service) => {
      for (const topic of this.#topics.values()) {
        if (service !== undefined && service !== topic.service) continue;
        for (const follower of topic.followers) follower.catchUp();
      }
    });
  }

  /** Whether anything is followed. */
  get active(): boolean {
    return this.#topics.size > 0;
  }

  /** Returns the function that stops following. */
  follow(feed: FeedName, scope: string, caller: Caller, reader: Reader): () => void {
    const { service } = feedRoutes[feed];
    const name = topicOf(feed, scope);
    const unfollowIfDeserted = (): void => {
      if (!this.#topics.has(name))
        this.bus.publish(subjects.unfollow(service, this.bus.self), name);
    };
    const ask = async (cursor: Cursor | undefined): Promise<EncodedBatch> => {
      const input: FollowInput = { feed, scope, cursor };
      const batch = JSON.parse(
        await this.calls.send(service, followCall, input, { caller }),
      ) as Batch;
      // A question that was resent may have been answered after its follower left.
      unfollowIfDeserted();
      return { ...batch, changes: JSON.stringify(batch.changes) };
    };

    const follower = new Follower(ask, reader);
    const topic = this.#topics.get(name) ?? { service, followers: new Set() };
    this.#topics.set(name, topic);
    topic.followers.add(follower);
    follower.catchUp();

    return () => {
      follower.stop();
      if (!topic.followers.delete(follower) || topic.followers.size > 0) return;
      this.#topics.delete(name);
      unfollowIfDeserted();
    };
  }
}
