import { type ComputedRef, computed } from "vue";
import type { WorkflowStep } from "#contracts/workflow-format.ts";
import { Graph } from "#contracts/workflow-source/graph.ts";
import { setStep } from "../source/edits.ts";
import { useStudio } from "../studio/studio.ts";

export interface StepEditing {
  /** As it is at this instant, even before the next render. */
  step: ComputedRef<WorkflowStep>;
  set(change: Partial<WorkflowStep>): void;
  /** The steps whose results it can use. */
  earlier: ComputedRef<string[]>;
  inputs: ComputedRef<string[]>;
}

/** The selected step, for the parts of its form. */
export function useStep(): StepEditing {
  const studio = useStudio();
  const step = computed<WorkflowStep>((last) => studio.step ?? last ?? { id: "" });
  return {
    step,
    set: (change) => studio.apply(setStep(step.value.id, change), Object.keys(change).join()),
    earlier: computed(() => {
      const graph = new Graph(studio.workflow?.steps ?? []);
      return graph.order
        .map(({ id }) => id)
        .filter((id) => graph.isBefore(id, step.value.id))
        .reverse();
    }),
    inputs: computed(() => Object.keys(studio.workflow?.inputs ?? {})),
  };
}
