<script setup lang="ts">
import TextField from "../../../base/TextField.vue";

defineProps<{ label: string; value: number | undefined }>();
const emit = defineEmits<{ set: [value: number | undefined] }>();

function onChange({ target }: Event): void {
  const { value, valueAsNumber } = target as HTMLInputElement;
  emit("set", value === "" ? undefined : valueAsNumber);
}
</script>

<template>
  <TextField :model-value="String(value ?? '')" :label type="number" @change="onChange" />
</template>
