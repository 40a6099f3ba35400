import { Footprints } from "@lucide/vue";
import { t } from "../../language/t.ts";
import type { Command } from "../commands/command.ts";

export const openRecordings: Command = {
  id: "go.recordings",
  title: () => t("Open browser recordings"),
  group: "go",
  icon: Footprints,
};
