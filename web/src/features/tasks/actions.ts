import type { Run } from "#contracts/runs.ts";
import { toastError, toastNotice } from "../../base/toasts.ts";
import { host } from "../../host/calls.ts";
import { t } from "../../language/t.ts";
import { fileNameOf, saveFile } from "../inspection/saveFile.ts";

export function latestFirst(runs: readonly Run[]): Run[] {
  return runs.toSorted((first, second) => second.createdAt - first.createdAt);
}

export function acknowledge(runs: Run[]): void {
  const ids = runs.slice(0, 10_000).map(({ id }) => id);
  host.call("runs.acknowledge", { runs: ids }).catch(toastError);
}

/** One task, or all of them. */
export async function exportTasks(task?: { id: string; name: string }): Promise<void> {
  const { text, notes } = await host.call("tasks.export", { tasks: task && [task.id] });
  saveFile(fileNameOf(task?.name ?? "tasks", "json"), text);
  toastNotice([t("Exported."), ...notes].join(" "));
}
