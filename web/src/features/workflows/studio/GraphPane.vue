<script setup lang="ts">
import { CircleAlert, Plus, Redo2, Undo2 } from "@lucide/vue";
import { computed, useTemplateRef } from "vue";
import { StepKind } from "#contracts/workflow-format.ts";
import BaseButton from "../../../base/BaseButton.vue";
import BaseMenu from "../../../base/BaseMenu.vue";
import BaseNote from "../../../base/BaseNote.vue";
import MenuItem from "../../../base/MenuItem.vue";
import { t } from "../../../language/t.ts";
import { useCommand } from "../../commands/command.ts";
import { workflowCommands } from "../commands.ts";
import StepGraph from "../graph/StepGraph.vue";
import { graphStepOf, stepKinds } from "../kinds.ts";
import { useStudio } from "./studio.ts";

const emit = defineEmits<{
  /** Asks for the selected step's form, or for one of its fields. */
  fill: [field?: "name" | "main"];
}>();
const studio = useStudio();
const graph = useTemplateRef("graph");
const editable = computed(() => studio.writable && !studio.broken);

const steps = computed(() =>
  (studio.workflow?.steps ?? []).map((step) => {
    const text = studio.problems.find((problem) => problem.step === step.id)?.message;
    return graphStepOf(step, text ? { tone: "danger", icon: CircleAlert, text } : undefined);
  }),
);

function add(kind: StepKind): void {
  studio.add(kind);
  emit("fill", "main");
}

function choose(id: string | undefined): void {
  studio.select(id);
  if (id !== undefined) emit("fill");
}

function rename(id: string): void {
  studio.select(id);
  emit("fill", "name");
}

function remove(id = studio.step?.id ?? ""): void {
  const [earlier] = steps.value.find((step) => step.id === id)?.needs ?? [];
  studio.remove(id);
  void graph.value?.focus(earlier);
}

for (const kind of StepKind.options)
  useCommand(
    workflowCommands[kind],
    () => add(kind),
    () => editable.value,
  );
useCommand(workflowCommands.remove, remove, () => editable.value && studio.step !== undefined);
defineExpose({ focus: () => graph.value?.focus(studio.step?.id) });
</script>

<template>
  <StepGraph
    ref="graph"
    :class="{ stale: studio.broken }"
    :steps
    :selected="studio.step?.id"
    :editable
    @select="choose"
    @toggle="studio.toggle"
    @rename="rename"
    @remove="remove"
  >
    <div v-if="studio.writable" class="tools row">
      <BaseMenu>
        <template #trigger>
          <BaseButton look="quiet" :icon="Plus" :disabled="!editable">{{
            t("Add a step")
          }}</BaseButton>
        </template>
        <p v-if="studio.step" class="after muted" aria-hidden="true">
          {{ t("After {steps}", { steps: studio.step.id }) }}
        </p>
        <MenuItem v-for="({ name, icon }, kind) in stepKinds" :key="kind" :icon @select="add(kind)">
          {{ name() }}
        </MenuItem>
      </BaseMenu>
      <BaseButton
        look="quiet"
        :icon="Undo2"
        :label="t('Undo')"
        :disabled="!studio.history.canUndo"
        @click="studio.history.undo"
      />
      <BaseButton
        look="quiet"
        :icon="Redo2"
        :label="t('Redo')"
        :disabled="!studio.history.canRedo"
        @click="studio.history.redo"
      />
    </div>
    <BaseNote v-if="studio.broken" class="note" level="warning" role="status">
      {{
        studio.workflow
          ? t("The source has a problem. This is the last graph that could be drawn.")
          : t("The graph appears once the source has a name and a list of steps.")
      }}
    </BaseNote>
    <p v-if="editable" class="keys muted">
      {{ t("Arrows move · Enter selects · C connects · F2 renames · Delete removes") }}
    </p>
  </StepGraph>
</template>

<style scoped>
.tools {
  position: absolute;
  top: 0.75rem;
  left: 0.75rem;
  gap: 0;
  border: var(--hairline);
  border-radius: var(--radius);
  background: var(--raised);
  box-shadow: var(--shadow);
}

.after {
  padding: 0.25rem 0.5rem;
  font-size: var(--size-small);
}

.stale :deep(.canvas) {
  filter: grayscale(1);
}

.note {
  position: absolute;
  inset: auto 0.75rem 3.25rem;
}

.keys {
  position: absolute;
  inset: auto 7.5rem 0.75rem 0.75rem;
  display: none;
  background: var(--sunken);
  font-size: var(--size-small);
}

.graph:has(.step:focus-visible) .keys {
  display: block;
}
</style>
