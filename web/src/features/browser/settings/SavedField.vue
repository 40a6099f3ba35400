<script setup lang="ts">
import { ref } from "vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import TextField from "../../../base/TextField.vue";
import { useAction } from "../../../host/useAction.ts";

// Saves on Enter and on leaving. What is refused stays in the field, with the reason under it.
defineOptions({ inheritAttrs: false });
const { save } = defineProps<{
  label: string;
  value: string | number;
  save(text: string): Promise<unknown>;
}>();
const typed = ref<string>();
const saving = useAction(async () => {
  if (typed.value !== undefined) await save(typed.value);
  typed.value = undefined;
});
</script>

<template>
  <TextField
    v-bind="$attrs"
    :label
    :model-value="typed ?? String(value)"
    @update:model-value="typed = $event"
    @change="saving.run()"
  />
  <ErrorNote :error="saving.error" />
</template>
