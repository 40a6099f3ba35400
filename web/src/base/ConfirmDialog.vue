<script setup lang="ts">
import BaseButton from "./BaseButton.vue";
import BaseDialog from "./BaseDialog.vue";
import ErrorNote from "./ErrorNote.vue";
import { useAction } from "../host/useAction.ts";
import { t } from "../language/t.ts";

const props = defineProps<{
  title: string;
  action: string;
  work(): Promise<unknown>;
}>();
const emit = defineEmits<{ close: [] }>();
const confirm = useAction(async () => {
  await props.work();
  emit("close");
});
</script>

<template>
  <BaseDialog :title @close="$emit('close')">
    <p class="words"><slot /></p>
    <slot name="more" />
    <ErrorNote :error="confirm.error" />
    <div class="row wrap">
      <BaseButton look="primary" :busy="confirm.busy" @click="confirm.run()">{{
        action
      }}</BaseButton>
      <BaseButton @click="$emit('close')">{{ t("Cancel") }}</BaseButton>
    </div>
  </BaseDialog>
</template>

<style scoped>
.words {
  overflow-wrap: anywhere;
}
</style>
