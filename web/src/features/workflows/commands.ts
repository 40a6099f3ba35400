import { Workflow } from "@lucide/vue";
import { t } from "../../language/t.ts";
import type { Command } from "../commands/command.ts";

const group = "app";

export const workflowCommands = {
  list: { id: "go.workflows", title: () => t("Open the workflows"), group: "go", icon: Workflow },
  create: { id: "workflows.create", title: () => t("New workflow…"), group },
  agent: { id: "workflows.addAgent", title: () => t("Add an agent step"), group },
  command: { id: "workflows.addCommand", title: () => t("Add a command step"), group },
  approval: { id: "workflows.addApproval", title: () => t("Add an approval step"), group },
  remove: { id: "workflows.remove", title: () => t("Delete the step"), group },
  debug: { id: "workflows.debug", title: () => t("Debug the step…"), group },
  run: { id: "workflows.run", title: () => t("Run the workflow…"), group },
  publish: { id: "workflows.publish", title: () => t("Publish the workflow"), group },
  history: { id: "workflows.history", title: () => t("Versions and runs…"), group },
  schedule: { id: "workflows.schedule", title: () => t("Schedule as a task…"), group },
  pause: { id: "workflows.pause", title: () => t("Pause the run"), group },
  continue: { id: "workflows.continue", title: () => t("Continue the run"), group },
  cancel: { id: "workflows.cancel", title: () => t("Cancel the run"), group },
  retry: { id: "workflows.retry", title: () => t("Retry the run"), group },
} satisfies Record<string, Command>;
