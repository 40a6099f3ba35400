import type { RunStatus } from "#contracts/runs.ts";
import { t } from "../../language/t.ts";

interface StatusFacts {
  name(): string;
  tone?: "success" | "attention" | "danger";
}

export const runStatuses: Record<RunStatus, StatusFacts> = {
  queued: { name: () => t("Queued") },
  running: { name: () => t("Running") },
  waiting: { name: () => t("Needs you"), tone: "attention" },
  paused: { name: () => t("Paused") },
  completed: { name: () => t("Completed"), tone: "success" },
  failed: { name: () => t("Failed"), tone: "danger" },
  cancelled: { name: () => t("Cancelled") },
  unknown: { name: () => t("Outcome unknown"), tone: "attention" },
  missed: { name: () => t("Missed"), tone: "attention" },
  skipped: { name: () => t("Skipped") },
};
