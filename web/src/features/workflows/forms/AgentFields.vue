<script setup lang="ts">
import CheckField from "../../../base/CheckField.vue";
import { t } from "../../../language/t.ts";
import AgentChoice from "./AgentChoice.vue";
import TemplateField from "./TemplateField.vue";
import { useStep } from "./useStep.ts";

const { step, set } = useStep();
</script>

<template>
  <TemplateField :label="t('Prompt')" field="prompt" :rows="8" data-main />
  <AgentChoice
    :label="t('Agent')"
    :none="t('The workflow’s agent')"
    :value="step.agent"
    @set="set({ agent: $event })"
  />
  <CheckField
    :model-value="step.complete === 'confirm'"
    :label="t('Wait until I confirm the result')"
    @update:model-value="set({ complete: $event ? 'confirm' : undefined })"
  />
  <CheckField
    v-if="step.conflicts || (step.needs ?? []).length > 1"
    :model-value="step.conflicts === 'resolve'"
    :label="t('Have the agent resolve conflicts between earlier steps')"
    @update:model-value="set({ conflicts: $event ? 'resolve' : undefined })"
  />
</template>
