<script setup lang="ts">
import { Braces } from "@lucide/vue";
import { computed, useTemplateRef } from "vue";
import { t } from "../../../language/t.ts";
import TextArea from "../../composer/TextArea.vue";
import ReferenceMenu from "./ReferenceMenu.vue";
import { useStep } from "./useStep.ts";
import { useTyped } from "./useTyped.ts";

// A text of the step that may hold references.
const { field } = defineProps<{
  label: string;
  field: "prompt" | "approval" | "stdin";
  rows: number;
}>();
const { step, set, earlier, inputs } = useStep();
const holder = useTemplateRef("holder");

const text = useTyped(
  () => step.value[field]?.trimEnd() ?? "",
  (typed) => {
    const words = typed.trimEnd();
    const ending = words && step.value[field]?.endsWith("\n") ? "\n" : "";
    // Without its prompt or its question, a step would change its kind.
    set({ [field]: field === "stdin" && !words ? undefined : words + ending });
  },
);

const references = computed(() => [
  ...inputs.value.map((name) => ({ value: `inputs.${name}`, name: t("Input {name}", { name }) })),
  ...earlier.value.map((id) => ({
    value: `steps.${id}.output`,
    name: t("Output of {step}", { step: id }),
  })),
]);

function insert(path: string): void {
  const { selectionStart = 0, selectionEnd = 0 } = holder.value?.querySelector("textarea") ?? {};
  text.value = `${text.value.slice(0, selectionStart)}\${{ ${path} }}${text.value.slice(selectionEnd)}`;
}
</script>

<template>
  <div ref="holder" class="template">
    <TextArea v-model="text" :label :rows />
    <ReferenceMenu
      :label="t('Insert an input or an earlier output')"
      :icon="Braces"
      :choices="references"
      @pick="insert"
    />
  </div>
</template>

<style scoped>
.template {
  position: relative;
}
</style>
