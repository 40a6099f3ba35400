import { CalendarClock, CalendarPlus } from "@lucide/vue";
import { t } from "../../language/t.ts";
import type { Command } from "../commands/command.ts";

export const taskCommands = {
  open: { id: "go.tasks", title: () => t("Open tasks"), group: "go", icon: CalendarClock },
  add: { id: "tasks.new", title: () => t("New task"), group: "app", icon: CalendarPlus },
} satisfies Record<string, Command>;
