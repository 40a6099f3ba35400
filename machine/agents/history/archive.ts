import { z } from "zod";

/** A session as an agent keeps it. */
export const Kept = z.object({
  id: z.string(),
  title: z.string(),
  /** Enough of its first prompt to make a title of, where its file has none. */
  prompt: z.string().optional(),
  cwd: z.string().optional(),
  updatedAt: z.number().optional(),
  /** Changes whenever the session does. Absent where nothing tells. */
  stamp: z.string().optional(),
  /** Where it is under the archive's root. Absent if it is known only from the agent's list. */
  path: z.string().optional(),
  /** Why it cannot be read. */
  damage: z.string().optional(),
});
export type Kept = z.infer<typeof Kept>;

/** `endedAt` is that of the last answer to it. */
const DatedPrompt = z.object({ text: z.string(), at: z.number(), endedAt: z.number() });
export type DatedPrompt = z.infer<typeof DatedPrompt>;

/** What a replay over ACP does not tell. */
export const Outline = z.object({ prompts: z.array(DatedPrompt), damagedLines: z.int() });
export type Outline = z.infer<typeof Outline>;

/** An agent's own store of sessions. Bosun finds and dates them here, and the agent reads them. */
export interface Archive {
  /** Those with a prompt, and damaged ones. With an id, it may leave out the others. */
  list(id?: string): Promise<Kept[]>;
  outline(kept: Kept): Promise<Outline>;
  /** Puts a copy where the agent in the room will find it. Returns it, if it is its own file. */
  copy(kept: Kept): Promise<string | undefined>;
}
