<script setup lang="ts" generic="Value extends string">
import { useId } from "vue";
import type { Choice } from "../../base/choice.ts";

defineProps<{ label: string; choices: readonly Choice<Value>[] }>();
const chosen = defineModel<Value>({ required: true });
const id = useId();
</script>

<template>
  <div class="field">
    <label :for="id" class="small">{{ label }}</label>
    <select :id v-model="chosen" required>
      <option v-for="{ value, name } in choices" :key="value" :value>{{ name }}</option>
    </select>
  </div>
</template>

<style scoped>
.field {
  display: grid;
  flex: 1 1 14rem;
  gap: 0.25rem;
  min-width: 0;
}

label {
  font-weight: 500;
}

select {
  min-width: 0;
  height: 1.875rem;
  padding-inline: 0.375rem;
  border: 1px solid var(--line-strong);
  border-radius: 0.5rem;
  background: var(--page);
  color: inherit;
  font: inherit;
}
</style>
