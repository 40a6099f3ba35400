<script setup lang="ts">
import { ArrowLeft } from "@lucide/vue";
import BaseButton from "../../base/BaseButton.vue";
import { t } from "../../language/t.ts";
import { listAddress } from "./addresses.ts";

defineProps<{ title: string; project?: string }>();
</script>

<template>
  <BaseButton look="quiet" :icon="ArrowLeft" :label="t('Workflows')" :to="listAddress(project)" />
  <h1 class="truncate">{{ title }}</h1>
  <span class="aside row"><slot /></span>
</template>

<style scoped>
.aside {
  flex: 1 0 auto;
}
</style>
