import {
  Ban,
  Check,
  CircleAlert,
  CircleDashed,
  Hand,
  LoaderCircle,
  Pause,
  SkipForward,
  Unplug,
} from "@lucide/vue";
import type { Component } from "vue";
import type { StepStatus, WorkflowRun } from "#contracts/workflows.ts";
import { t } from "../../../language/t.ts";
import type { Tone } from "../graph/graphStep.ts";

export const statuses: Record<StepStatus, { name(): string; tone: Tone; icon: Component }> = {
  pending: { name: () => t("Not started"), tone: "idle", icon: CircleDashed },
  running: { name: () => t("Running"), tone: "running", icon: LoaderCircle },
  waiting: { name: () => t("Needs you"), tone: "attention", icon: Hand },
  paused: { name: () => t("Paused"), tone: "idle", icon: Pause },
  completed: { name: () => t("Completed"), tone: "success", icon: Check },
  failed: { name: () => t("Failed"), tone: "danger", icon: CircleAlert },
  interrupted: { name: () => t("Interrupted"), tone: "danger", icon: Unplug },
  cancelled: { name: () => t("Cancelled"), tone: "idle", icon: Ban },
  skipped: { name: () => t("Skipped"), tone: "skipped", icon: SkipForward },
};

export function hasEnded({ status }: WorkflowRun): boolean {
  return ["completed", "failed", "cancelled"].includes(status);
}

export function originOf({ debug, derived, version }: WorkflowRun): string | undefined {
  if (debug) return t("Debugging {step}", { step: debug.step });
  if (derived) return t("Derived at {step}", { step: derived.step });
  return version && t("Version {number}", { number: version.slice(version.lastIndexOf("@") + 1) });
}
