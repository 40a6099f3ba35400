import { handoverOpening } from "../timeline/handover.ts";

const handoverEnd = "</conversation>";

/** A prompt without the account of earlier turns that Bosun may have put before it. */
export function ownWordsOf(prompt: string): string {
  if (!prompt.startsWith(handoverOpening.slice(0, 30))) return prompt;
  const end = prompt.lastIndexOf(handoverEnd);
  return end < 0 ? "" : prompt.slice(end + handoverEnd.length).trimStart();
}

/** What to know a prompt by. Agents change its spacing, and add their own words for attachments. */
export function keyOf(prompt: string): string {
  return ownWordsOf(prompt).slice(0, 1000).replace(/\s+/g, "").slice(0, 200);
}

/**
 * How many of the agent's turns, from its first, a timeline already covers. Each side may have
 * turns that the other lacks: a prompt that never got through, or one that the agent summarised
 * away. So this is where their longest common subsequence ends, at the earliest. Both are given
 * as keys, and an empty one of ours, as of a deleted turn, matches any.
 */
export function countShared(ours: string[], theirs: string[]): number {
  // Nearly always the two begin alike, and the search takes the square of what is left.
  const differing = ours.findIndex((key, index) => !theirs[index]?.startsWith(key));
  if (differing < 0) return ours.length;
  return differing + endOfShared(ours.slice(differing), theirs.slice(differing));
}

function endOfShared(ours: string[], theirs: string[]): number {
  const longest = new Uint32Array(theirs.length + 1);
  for (const key of ours) {
    let diagonal = 0;
    theirs.forEach((other, index) => {
      const above = longest[index + 1] ?? 0;
      const matched = other.startsWith(key) ? diagonal + 1 : 0;
      longest[index + 1] = Math.max(above, longest[index] ?? 0, matched);
      diagonal = above;
    });
  }
  return longest.indexOf(longest[theirs.length] ?? 0);
}
