<script setup lang="ts">
import { Split } from "@lucide/vue";
import { computed } from "vue";
import { t } from "../../../language/t.ts";
import type { GraphStep } from "./graphStep.ts";

const { step } = defineProps<{ step: GraphStep; selected: boolean; inTabOrder: boolean }>();

const description = computed(() =>
  [
    step.kind,
    step.mark?.text,
    step.needs.length > 0 && t("After {steps}", { steps: step.needs.join(", ") }),
    step.condition && t("Only if {condition}", { condition: step.condition }),
  ]
    .filter(Boolean)
    .join("\n"),
);
</script>

<template>
  <button
    type="button"
    class="step row"
    :class="step.mark?.tone"
    :data-step="step.id"
    :tabindex="inTabOrder ? 0 : -1"
    :aria-pressed="selected"
    :title="description"
  >
    <span class="kind"><component :is="step.icon" aria-hidden="true" /></span>
    <span class="words grow">
      <span class="name row">
        <span class="truncate">{{ step.id }}</span>
        <Split v-if="step.condition" class="muted" aria-hidden="true" />
      </span>
      <span class="detail truncate">{{ step.detail }}</span>
    </span>
    <component :is="step.mark.icon" v-if="step.mark" class="mark" aria-hidden="true" />
  </button>
</template>

<style scoped>
.step {
  --tone: var(--muted);
  --tone-fill: var(--fill);
  gap: 9px;
  width: 100%;
  height: 100%;
  padding-inline: 11px;
  border: 1px solid var(--line-strong);
  border-radius: 12px;
  background: var(--raised);
  box-shadow: var(--shadow);
  scroll-margin: 48px;
}

.step:where(:hover) {
  border-color: var(--muted);
}

.step[aria-pressed="true"],
.step:focus-visible {
  outline: 2px solid var(--accent);
  outline-offset: 2px;
}

.step:focus-visible:not([aria-pressed="true"]) {
  outline-style: dashed;
}

.running {
  --tone: var(--accent);
  --tone-fill: var(--accent-fill);
  border-color: var(--accent);
  box-shadow: 0 0 20px color-mix(in srgb, var(--accent) 28%, transparent);
}

.attention {
  --tone: var(--attention);
  --tone-fill: color-mix(in srgb, var(--attention-line) 20%, transparent);
  border-color: var(--attention-line);
  background: var(--attention-fill);
}

.success {
  --tone: var(--success);
  --tone-fill: var(--success-fill);
}

.danger {
  --tone: var(--danger);
  --tone-fill: var(--danger-fill);
  border-color: var(--danger);
}

.skipped {
  border-style: dashed;
  background: var(--sunken);
  box-shadow: none;
  color: var(--muted);
}

.kind {
  display: grid;
  flex: none;
  place-items: center;
  width: 32px;
  height: 32px;
  border-radius: 9px;
  background: var(--tone-fill);
  color: var(--tone);
}

.words {
  display: grid;
  line-height: 18px;
}

.name {
  gap: 5px;
  font-size: 13px;
  font-weight: 600;
}

.name .lucide {
  width: 12px;
  height: 12px;
}

.detail {
  color: var(--muted);
  font-size: 12px;
}

.mark {
  color: var(--tone);
}

.running .mark {
  animation: turn 1.2s linear infinite;
}

@keyframes turn {
  to {
    rotate: 1turn;
  }
}
</style>
