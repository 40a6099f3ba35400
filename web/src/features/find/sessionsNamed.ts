import type { Session } from "#contracts/sessions.ts";
import { placeName } from "../../format/paths.ts";

function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

/** The sessions whose title, labels and project hold every word between them. */
export function sessionsNamed(sessions: readonly Session[], text: string): Session[] {
  const words = fold(text).split(/\s+/);
  return sessions.filter(({ title, labels, cwd }) => {
    const names = fold([title, ...labels, placeName(cwd)].join(" "));
    return words.every((word) => names.includes(word));
  });
}
