import { FolderKey, Plus, Server } from "@lucide/vue";
import { t } from "../../language/t.ts";
import type { Command } from "../commands/command.ts";

export const machineCommands = {
  list: { id: "go.machines", title: () => t("Open the machines"), group: "go", icon: Server },
  add: { id: "machines.add", title: () => t("Add a machine"), group: "app", icon: Plus },
  share: {
    id: "machines.hostFiles",
    title: () => t("Share files of this computer…"),
    group: "session",
    icon: FolderKey,
    inMenu: true,
  },
} satisfies Record<string, Command>;
