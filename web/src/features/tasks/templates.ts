import type { Definition } from "#contracts/tasks.ts";
import { t } from "../../language/t.ts";
import { localZone as zone } from "./wording.ts";

export type Template = Pick<Definition, "name" | "trigger" | "permissions"> & { prompt: string };

/** Each only fills the form. */
export const templates: Record<string, () => Template> = {
  tests: () => ({
    name: t("Mend failing tests"),
    prompt: t(
      "Run the project’s tests. If any fail, find the cause and make the smallest correct fix, without weakening a test. Commit it, and say what failed and why. If all pass, change nothing.",
    ),
    trigger: { kind: "daily", time: "03:00", zone },
    permissions: "auto",
  }),
  review: () => ({
    name: t("Review recent commits"),
    prompt: t(
      "Review the commits since the last working day. List likely bugs, security faults and missing tests, the worst first, each with its file and line. Change no files.",
    ),
    trigger: { kind: "weekdays", time: "08:00", zone },
    permissions: "auto",
  }),
  dependencies: () => ({
    name: t("Update dependencies"),
    prompt: t(
      "Update the dependencies to their latest compatible versions, and run the tests. Undo any update that breaks them. Commit the rest, and list the major versions that are left to decide on.",
    ),
    trigger: { kind: "weekly", days: [1], time: "06:00", zone },
    permissions: "auto",
  }),
  docs: () => ({
    name: t("Check the docs against the code"),
    prompt: t(
      "Compare the README and the docs with the code. Correct each command, option and example that is out of date, and say what you changed.",
    ),
    trigger: { kind: "monthly", day: 1, time: "07:00", zone },
    permissions: "edits",
  }),
};
