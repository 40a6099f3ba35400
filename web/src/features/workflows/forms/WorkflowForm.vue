<script setup lang="ts">
import { Plus, Workflow as WorkflowIcon } from "@lucide/vue";
import { computed, ref } from "vue";
import { type Workflow, workflowDefaults, workflowLimits } from "#contracts/workflow-format.ts";
import BaseButton from "../../../base/BaseButton.vue";
import TextField from "../../../base/TextField.vue";
import { t } from "../../../language/t.ts";
import TextArea from "../../composer/TextArea.vue";
import { freeName, setInput, setWorkflow } from "../source/edits.ts";
import { useStudio } from "../studio/studio.ts";
import AgentChoice from "./AgentChoice.vue";
import InputForm from "./InputForm.vue";
import NumberField from "./NumberField.vue";

const { workflow } = defineProps<{ workflow: Workflow }>();
const studio = useStudio();
const names = computed(() => Object.keys(workflow.inputs ?? {}));
const added = ref<number>();

function set(change: Partial<Workflow>): void {
  studio.apply(setWorkflow(change), Object.keys(change).join());
}

function addInput(): void {
  added.value = names.value.length;
  studio.apply(setInput(freeName("input", names.value), { type: "string" }));
}
</script>

<template>
  <div class="heading row">
    <WorkflowIcon class="muted" aria-hidden="true" />
    <h2>{{ t("Workflow") }}</h2>
  </div>
  <TextField
    :model-value="String(workflow.name ?? '')"
    :label="t('Name')"
    @update:model-value="set({ name: $event })"
  />
  <TextArea
    :model-value="workflow.description ?? ''"
    :label="t('Description')"
    rows="3"
    @update:model-value="set({ description: $event || undefined })"
  />
  <AgentChoice
    :label="t('Agent')"
    :none="t('Each step names its own')"
    :value="workflow.agent"
    @set="set({ agent: $event })"
  />
  <NumberField
    :label="t('Steps at once')"
    :value="workflow.parallel"
    :placeholder="workflowDefaults.parallel"
    min="1"
    :max="workflowLimits.parallel"
    @set="set({ parallel: $event })"
  />
  <div class="row">
    <h2 class="grow">{{ t("Inputs") }}</h2>
    <BaseButton look="quiet" :icon="Plus" :label="t('Add an input')" @click="addInput" />
  </div>
  <div v-if="names.length > 0" class="ruled">
    <InputForm v-for="(name, index) in names" :key="index" :name :open="index === added" />
  </div>
  <p v-else class="muted small">{{ t("An input is asked for at the start of each run.") }}</p>
</template>

<style scoped>
.heading {
  height: 1.875rem;
}
</style>
