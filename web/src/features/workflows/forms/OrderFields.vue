<script setup lang="ts">
import { Plus, Split, X } from "@lucide/vue";
import { computed } from "vue";
import { Graph } from "#contracts/workflow-source/graph.ts";
import BaseButton from "../../../base/BaseButton.vue";
import TextField from "../../../base/TextField.vue";
import { t } from "../../../language/t.ts";
import { useStudio } from "../studio/studio.ts";
import ReferenceMenu from "./ReferenceMenu.vue";
import { useStep } from "./useStep.ts";
import { useTyped } from "./useTyped.ts";

const studio = useStudio();
const { step, set, earlier } = useStep();

const candidates = computed(() => {
  const steps = studio.workflow?.steps ?? [];
  const later = new Graph(steps).onwardFrom([step.value.id]);
  const open = steps.filter(({ id }) => !later.has(id) && !step.value.needs?.includes(id));
  return open.map(({ id }) => ({ value: id, name: id }));
});

const condition = useTyped(
  () => step.value.if ?? "",
  (text) => set({ if: text.trim() || undefined }),
);
const conditions = computed(() => [
  ...Object.entries(studio.workflow?.inputs ?? {})
    .filter(([, { type }]) => type === "boolean")
    .map(([name]) => ({ value: `inputs.${name}`, name: t("{name} is on", { name }) })),
  ...earlier.value.flatMap((id) => [
    { value: `steps.${id}.status == 'completed'`, name: t("{step} completed", { step: id }) },
    { value: `steps.${id}.status == 'failed'`, name: t("{step} failed", { step: id }) },
  ]),
]);
</script>

<template>
  <div class="field" role="group" :aria-label="t('Comes after')">
    <p class="label small" aria-hidden="true">{{ t("Comes after") }}</p>
    <div class="needs row wrap">
      <BaseButton
        v-for="need in step.needs"
        :key="need"
        :label="t('Disconnect {to} from {from}', { from: need, to: step.id })"
        @click="studio.toggle(need, step.id)"
      >
        <span class="truncate">{{ need }}</span><X class="muted" aria-hidden="true" />
      </BaseButton>
      <span v-if="!step.needs?.length" class="muted small">{{
        t("Nothing. It starts at once.")
      }}</span>
    </div>
    <ReferenceMenu
      :label="t('Add an earlier step')"
      :icon="Plus"
      :choices="candidates"
      @pick="studio.toggle($event, step.id)"
    />
  </div>
  <div class="field">
    <TextField
      v-model="condition"
      class="mono"
      :label="t('Only if')"
      :placeholder="t('No condition')"
    />
    <ReferenceMenu
      :label="t('Choose a condition')"
      :icon="Split"
      :choices="conditions"
      @pick="condition = $event"
    />
  </div>
</template>

<style scoped>
.field {
  position: relative;
}

.label {
  font-weight: 500;
}

.needs {
  gap: 0.375rem;
  margin-top: 0.25rem;
}
</style>
