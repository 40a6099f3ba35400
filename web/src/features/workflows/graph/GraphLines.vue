<script setup lang="ts">
import { useId } from "vue";
import type { Tone } from "./graphStep.ts";
import type { Edge, Layout } from "./layout.ts";

defineProps<{
  layout: Layout;
  toneOf(edge: Edge): Tone | "chosen" | undefined;
  /** The line that is being drawn. */
  loose?: string;
}>();
defineEmits<{ pick: [edge: Edge] }>();
const arrow = useId();
</script>

<template>
  <svg :width="layout.width" :height="layout.height" aria-hidden="true">
    <marker
      :id="arrow"
      markerUnits="userSpaceOnUse"
      markerWidth="10"
      markerHeight="7"
      refX="5"
      refY="6"
    >
      <path d="M1 1L5 6L9 1Z" />
    </marker>
    <g
      v-for="edge in layout.edges"
      :key="`${edge.from} ${edge.to}`"
      :class="toneOf(edge)"
      :data-edge="`${edge.from} ${edge.to}`"
      @click.stop="$emit('pick', edge)"
    >
      <path class="reach" :d="edge.path" />
      <path class="line" :d="edge.path" :marker-end="`url(#${arrow})`" />
    </g>
    <g v-if="loose" class="running loose"><path class="line" :d="loose" /></g>
  </svg>
</template>

<style scoped>
svg {
  position: absolute;
  overflow: visible;
  fill: none;
}

marker {
  fill: var(--muted);
  fill: context-stroke;
}

.reach {
  stroke: transparent;
  stroke-width: 16;
}

.line {
  stroke: color-mix(in srgb, var(--muted) 55%, var(--sunken));
  stroke-width: 1.5;
}

g:hover .line {
  stroke-width: 2.5;
}

.chosen .line,
.running .line {
  stroke: var(--accent);
}

.success .line {
  stroke: var(--success);
}

.danger .line {
  stroke: var(--danger);
}

.attention .line {
  stroke: var(--attention-line);
}

.running .line,
.skipped .line {
  stroke-dasharray: 5 4;
}

.loose {
  pointer-events: none;
}
</style>
