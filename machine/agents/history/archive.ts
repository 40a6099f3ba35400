/** A session as an agent keeps it. */
export interface Kept {
  id: string;
  title: string;
  /** Enough of its first prompt to make a title of, where its file has none. */
  prompt?: string;
  cwd?: string;
  updatedAt?: number;
  /** Changes whenever the session does. Absent where nothing tells. */
  stamp?: string;
  /** Where it is under the archive's root. Absent if it is known only from the agent's list. */
  path?: string;
  /** Why it cannot be read. */
  damage?: string;
}

export interface DatedPrompt {
  text: string;
  at: number;
  /** Of the last answer to it. */
  endedAt: number;
}

/** What a replay over ACP does not tell. */
export interface Outline {
  prompts: DatedPrompt[];
  damagedLines: number;
}

/** An agent's own store of sessions. Bosun finds and dates them here, and the agent reads them. */
export interface Archive {
  /** Those with a prompt, and damaged ones. With an id, it may leave out the others. */
  list(id?: string): Promise<Kept[]>;
  outline(kept: Kept): Promise<Outline>;
  /** Puts a copy where the agent in the room will find it. Returns it, if it is its own file. */
  copy(kept: Kept): Promise<string | undefined>;
}
