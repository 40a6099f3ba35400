<script setup lang="ts">
import { Upload } from "@lucide/vue";
import { useTemplateRef } from "vue";
import BaseButton from "../../base/BaseButton.vue";

defineProps<{ multiple?: boolean; busy?: boolean; look?: "primary"; autofocus?: boolean }>();
const emit = defineEmits<{ pick: [files: File[]] }>();
const input = useTemplateRef("input");

function pick({ target }: Event): void {
  const field = target as HTMLInputElement;
  const files = [...(field.files ?? [])];
  field.value = "";
  if (files.length > 0) emit("pick", files);
}
</script>

<template>
  <BaseButton :icon="Upload" :busy :look :autofocus @click="input?.click()"><slot /></BaseButton>
  <input ref="input" type="file" hidden :multiple @change="pick" />
</template>
