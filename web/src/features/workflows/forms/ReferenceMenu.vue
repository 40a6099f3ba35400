<script setup lang="ts">
import type { Component } from "vue";
import BaseButton from "../../../base/BaseButton.vue";
import BaseMenu from "../../../base/BaseMenu.vue";
import type { Choice } from "../../../base/choice.ts";
import MenuItem from "../../../base/MenuItem.vue";

defineProps<{ label: string; icon: Component; choices: Choice[] }>();
defineEmits<{ pick: [value: string] }>();
</script>

<template>
  <span v-if="choices.length > 0" class="beside">
    <BaseMenu align="end" within="main">
      <template #trigger><BaseButton look="quiet" :icon :label /></template>
      <MenuItem v-for="{ value, name } in choices" :key="value" @select="$emit('pick', value)">
        {{ name }}
      </MenuItem>
    </BaseMenu>
  </span>
</template>

<style scoped>
/* At the end of the label's line, in a positioned field. */
.beside {
  position: absolute;
  top: -0.4375rem;
  right: 0;
}
</style>
