import type { KeeperConnection } from "#machine/keeper/client.ts";

const kept = 20;

/** The spools of the agents that ended last, kept so that their traffic can still be seen. */
export class EndedChildren {
  readonly #children: string[] = [];

  constructor(private readonly keeper: () => KeeperConnection | undefined) {}

  add(child: string): void {
    if (this.#children.includes(child)) return;
    // One that no session owns may still be running.
    this.keeper()?.send({ do: "end", child });
    this.#children.push(child);
    for (const oldest of this.#children.splice(0, this.#children.length - kept))
      this.keeper()?.send({ do: "forget", child: oldest });
  }
}
