import { Bot, SquareTerminal, UserCheck } from "@lucide/vue";
import type { Component } from "vue";
import { type StepKind, type WorkflowStep, kindOf } from "#contracts/workflow-format.ts";
import { t } from "../../language/t.ts";
import type { GraphStep } from "./graph/graphStep.ts";

export const stepKinds: Record<StepKind, { name(): string; icon: Component }> = {
  agent: { name: () => t("Agent step"), icon: Bot },
  command: { name: () => t("Command step"), icon: SquareTerminal },
  approval: { name: () => t("Approval step"), icon: UserCheck },
};

export function graphStepOf(step: WorkflowStep, mark?: GraphStep["mark"]): GraphStep {
  const { name, icon } = stepKinds[kindOf(step)];
  const words = step.title ?? step.run?.join(" ") ?? step.approval ?? step.prompt ?? "";
  const detail = words.trim().slice(0, 80).split("\n", 1)[0] || name();
  return {
    id: step.id,
    needs: step.needs ?? [],
    icon,
    kind: name(),
    detail,
    condition: step.if,
    mark,
  };
}
