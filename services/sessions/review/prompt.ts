import { pathOf } from "#contracts/places.ts";
import type { ReviewComment } from "#contracts/review.ts";
import { pathsAt } from "../projects/places.ts";

/** Each comment quotes its line, as the number may be out of date by the time it is read. */
export function reviewPrompt(cwd: string, comments: ReviewComment[]): string {
  const { relative, sep } = pathsAt(cwd);
  const parts = comments
    .toSorted((first, second) => first.path.localeCompare(second.path) || first.line - second.line)
    .map(({ path, line, side, code, text }) => {
      const place = `${relative(pathOf(cwd), pathOf(path)).replaceAll(sep, "/")}:${line}`;
      const heading = side === "old" ? `${place} (a removed line)` : place;
      return [heading, code.trim() && `> ${code.trim()}`, text].filter(Boolean).join("\n");
    });
  return ["Please address these comments on your changes.", ...parts].join("\n\n");
}
