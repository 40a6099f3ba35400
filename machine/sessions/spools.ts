import { errand } from "../errand.ts";
import { connectKeeper } from "../keeper/client.ts";
import type { Command } from "../keeper/protocol.ts";

/** Resolves once the keeper has read the commands that are made from its list of children. */
export async function tellKeeper(
  folder: string,
  commandsFor: (children: string[]) => Command[],
): Promise<void> {
  const keeper = await connectKeeper(folder);
  if (!keeper) return;
  for (const command of commandsFor(keeper.children)) keeper.send(command);
  // Of a child that it does not have, this only closes the connection.
  keeper.send({ do: "read", child: "" });
  await keeper.closed;
}

/** Deletes the recorded traffic of the children whose ids are the prefix and a lower number. */
export const forgetSpools = errand<{ prefix: string; before: number }, null>(
  "sessions.forgetSpools",
  async ({ prefix, before }, { home }) => {
    await tellKeeper(home.keeper, (children) =>
      children
        .filter((child) => child.startsWith(prefix) && Number(child.slice(prefix.length)) < before)
        .map((child) => ({ do: "forget", child })),
    );
    return null;
  },
);
