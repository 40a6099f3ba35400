<script setup lang="ts">
import { Bug, Trash2, X } from "@lucide/vue";
import { computed } from "vue";
import { kindOf, workflowDefaults, workflowLimits } from "#contracts/workflow-format.ts";
import BaseButton from "../../../base/BaseButton.vue";
import CheckField from "../../../base/CheckField.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import TextField from "../../../base/TextField.vue";
import { t } from "../../../language/t.ts";
import { runCommand } from "../../commands/command.ts";
import { workflowCommands } from "../commands.ts";
import { stepKinds } from "../kinds.ts";
import { useStudio } from "../studio/studio.ts";
import AgentFields from "./AgentFields.vue";
import CommandFields from "./CommandFields.vue";
import NameField from "./NameField.vue";
import NumberField from "./NumberField.vue";
import OrderFields from "./OrderFields.vue";
import TemplateField from "./TemplateField.vue";
import { useStep } from "./useStep.ts";

const studio = useStudio();
const { step, set } = useStep();
const kind = computed(() => kindOf(step.value));
const problems = computed(() => studio.problems.filter((each) => each.step === step.value.id));
const usualMinutes = {
  agent: workflowDefaults.agentMinutes,
  command: workflowDefaults.commandMinutes,
  approval: undefined,
};
</script>

<template>
  <div class="heading row">
    <component :is="stepKinds[kind].icon" class="muted" aria-hidden="true" />
    <h2 class="grow truncate">{{ stepKinds[kind].name() }}</h2>
    <BaseButton
      v-for="[command, icon] in [
        [workflowCommands.debug, Bug],
        [workflowCommands.remove, Trash2],
      ] as const"
      :key="command.id"
      look="quiet"
      :icon
      :label="command.title()"
      @click="runCommand(command.id)"
    />
    <BaseButton look="quiet" :icon="X" :label="t('Close')" @click="studio.select(undefined)" />
  </div>
  <NameField
    :label="t('Name')"
    :name="step.id"
    :taken="studio.ids"
    @rename="studio.rename(step.id, $event)"
  />
  <TextField
    :model-value="step.title ?? ''"
    :label="t('Title')"
    @update:model-value="set({ title: $event || undefined })"
  />
  <AgentFields v-if="kind === 'agent'" />
  <CommandFields v-else-if="kind === 'command'" />
  <TemplateField v-else :label="t('Question')" field="approval" :rows="5" data-main />
  <ErrorNote v-for="(problem, index) in problems" :key="index" :error="problem" role="none" />
  <hr />
  <OrderFields />
  <div class="row">
    <NumberField
      :label="t('Limit in minutes')"
      :value="step.minutes"
      :placeholder="usualMinutes[kind] ?? t('None')"
      min="0"
      step="any"
      :max="workflowLimits.minutes"
      @set="set({ minutes: $event })"
    />
    <NumberField
      v-if="kind !== 'approval'"
      :label="t('Retries')"
      :value="step.retries"
      placeholder="0"
      min="0"
      :max="workflowLimits.retries"
      @set="set({ retries: $event })"
    />
  </div>
  <CheckField
    :model-value="step.allowFailure ?? false"
    :label="t('Go on if it fails')"
    @update:model-value="set({ allowFailure: $event || undefined })"
  />
</template>

<style scoped>
.heading {
  gap: 0;
}

h2 {
  padding-inline: 0.5rem;
}

hr {
  border: 0;
  border-top: var(--hairline);
}
</style>
