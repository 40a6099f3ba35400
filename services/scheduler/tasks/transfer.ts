import { BosunError } from "#contracts/errors.ts";
import type { Definition } from "#contracts/tasks.ts";
import type { Service } from "#runtime/service.ts";
import { checked, newTask } from "./definitions.ts";
import { readTasks, writeTasks } from "./file.ts";
import type { TaskParts } from "./parts.ts";

export function serveTransfer(service: Service, { tasks, workflows }: TaskParts): void {
  service.handle("tasks.export", ({ tasks: names }) => {
    const chosen =
      names?.map((name) => tasks.require(name)) ??
      tasks.whole.all().filter(({ request }) => request === undefined);
    return writeTasks(chosen.map(({ definition }) => definition));
  });

  service.handle("tasks.import", async ({ text, cwd, project: only }, call) => {
    const all = await readTasks(text);
    const projects = [...new Set(all.flatMap(({ project }) => project ?? []))];
    if (only === undefined ? projects.length > 1 : !projects.includes(only)) {
      const message = `The file holds tasks of these projects: ${projects.slice(0, 20).join(", ")}.`;
      throw new BosunError("invalid", message, "Name the one to import, with `--project`.");
    }
    const { repository } = await service.call("git.status", { cwd });
    const definitions = all
      .filter(({ project }) => only === undefined || project === only)
      .map(({ project: _project, ...portable }): Definition => {
        const pinned = portable.checkout === "shared" ? repository?.branch : undefined;
        try {
          const branch = portable.branch ?? pinned;
          return checked({ ...portable, cwd, branch, attachments: [] }, workflows);
        } catch (error) {
          if (!(error instanceof BosunError)) throw error;
          const hint = `Nothing was imported. ${error.hint ?? ""}`.trim();
          throw new BosunError(error.code, `“${portable.name}”: ${error.message}`, hint);
        }
      });
    return call.commit(() => ({
      tasks: definitions.map((definition) => tasks.put(newTask(definition, true)).id),
    }));
  });
}
