<script setup lang="ts">
import { ArrowUp, Trash2 } from "@lucide/vue";
import { ref } from "vue";
import { describeStep } from "#contracts/step-wording.ts";
import type { Lesson, Taught } from "#contracts/taught.ts";
import BaseButton from "../../base/BaseButton.vue";
import CheckField from "../../base/CheckField.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import PageSection from "../../base/PageSection.vue";
import ShowMore from "../../base/ShowMore.vue";
import TextField from "../../base/TextField.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import StepFields from "./StepFields.vue";

const { taught } = defineProps<{ taught: Taught }>();
const emit = defineEmits<{ close: [] }>();
const { name, inputs, steps } = taught;
const lesson = ref<Lesson>(structuredClone({ name, inputs, steps }));
const example = "{{name}}";

function raise(index: number): void {
  lesson.value.steps.splice(index - 1, 0, ...lesson.value.steps.splice(index, 1));
}

const save = useAction(async () => {
  await host.call("taught.update", { taught: taught.id, ...lesson.value });
  emit("close");
});
</script>

<template>
  <form class="stack" @submit.prevent="save.run">
    <div class="row"><TextField v-model="lesson.name" :label="t('Name')" required /></div>
    <PageSection
      :title="t('Inputs')"
      :description="t('A step uses one as {example}.', { example })"
    >
      <template #actions>
        <BaseButton @click="lesson.inputs.unshift({ name: '' })">{{
          t("Add another input")
        }}</BaseButton>
      </template>
      <ShowMore v-slot="{ shown }" :entries="lesson.inputs" :step="30">
        <div v-for="(input, index) in shown" :key="index" class="row wrap">
          <TextField v-model="input.name" :label="t('Name of the input')" required />
          <TextField
            v-if="!input.secret"
            :model-value="input.default ?? ''"
            :label="t('Its usual value')"
            @update:model-value="input.default = $event || undefined"
          />
          <CheckField
            :model-value="input.secret ?? false"
            :label="t('Secret, and never stored')"
            @update:model-value="
              lesson.inputs[index] = { name: input.name, secret: $event || undefined }
            "
          />
          <BaseButton
            look="quiet"
            :icon="Trash2"
            :label="t('Remove this input')"
            @click="lesson.inputs.splice(index, 1)"
          />
        </div>
      </ShowMore>
    </PageSection>
    <ShowMore v-slot="{ shown }" :entries="lesson.steps" :step="30">
      <div v-for="(step, index) in shown" :key="index" class="step stack">
        <div class="row">
          <p class="grow small">{{ index + 1 }}. {{ describeStep(step) }}</p>
          <BaseButton
            v-if="index > 0"
            look="quiet"
            :icon="ArrowUp"
            :label="t('Do this step earlier')"
            @click="raise(index)"
          />
          <BaseButton
            look="quiet"
            :icon="Trash2"
            :label="t('Leave this step out')"
            @click="lesson.steps.splice(index, 1)"
          />
        </div>
        <StepFields :model-value="step" @update:model-value="lesson.steps[index] = $event" />
      </div>
    </ShowMore>
    <ErrorNote :error="save.error" />
    <div class="row wrap">
      <BaseButton look="primary" type="submit" :busy="save.busy">{{ t("Save") }}</BaseButton>
      <BaseButton @click="emit('close')">{{ t("Cancel") }}</BaseButton>
      <span class="muted small">{{ t("A change to a step or an input voids the approval.") }}</span>
    </div>
  </form>
</template>

<style scoped>
.step {
  padding-top: 0.75rem;
  border-top: var(--hairline);
  overflow-wrap: anywhere;
}
</style>
