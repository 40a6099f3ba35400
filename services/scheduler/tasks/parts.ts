import type { Runs } from "../runs/runs.ts";
import type { Workflows } from "./definitions.ts";
import type { Launcher } from "./launcher.ts";
import type { TaskRecords } from "./records.ts";

export interface TaskParts {
  tasks: TaskRecords;
  runs: Runs;
  launcher: Launcher;
  workflows: Workflows;
}
