<script setup lang="ts">
import { computed } from "vue";
import { type WorkflowStep, kindOf } from "#contracts/workflow-format.ts";
import { layOut, nodeSize } from "./layout.ts";

// A workflow's shape at a glance.
const { steps } = defineProps<{ steps: WorkflowStep[] }>();
const layout = computed(() => layOut(steps.map(({ id, needs = [] }) => [id, needs])));
</script>

<template>
  <svg :viewBox="`0 0 ${layout.width} ${layout.height}`" aria-hidden="true">
    <path v-for="({ path }, index) in layout.edges" :key="index" :d="path" />
    <rect
      v-for="step in steps"
      :key="step.id"
      v-bind="{ ...layout.corners.get(step.id), ...nodeSize }"
      :class="kindOf(step)"
      rx="20"
    />
  </svg>
</template>

<style scoped>
svg > * {
  fill: none;
  stroke: var(--muted);
  vector-effect: non-scaling-stroke;
}

.agent {
  fill: var(--accent-fill);
  stroke: var(--accent);
}

.command {
  fill: var(--raised);
}

.approval {
  fill: var(--attention-fill);
  stroke: var(--attention-line);
}
</style>
