<script setup lang="ts">
import type { TaughtInput } from "#contracts/taught.ts";
import TextField from "../../base/TextField.vue";

defineProps<{ inputs: TaughtInput[] }>();
const values = defineModel<Record<string, string>>({ required: true });
</script>

<template>
  <div v-if="inputs.length > 0" class="row wrap">
    <TextField
      v-for="input in inputs"
      :key="input.name"
      :model-value="(Object.hasOwn(values, input.name) ? values[input.name] : input.default) ?? ''"
      :label="input.name"
      :type="input.secret ? 'password' : 'text'"
      @update:model-value="values = { ...values, [input.name]: $event }"
    />
  </div>
</template>
