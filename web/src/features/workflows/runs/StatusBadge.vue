<script setup lang="ts">
import type { StepStatus } from "#contracts/workflows.ts";
import BaseBadge from "../../../base/BaseBadge.vue";
import { statuses } from "./statuses.ts";

defineProps<{ status: StepStatus }>();
</script>

<template>
  <BaseBadge :class="statuses[status].tone">{{ statuses[status].name() }}</BaseBadge>
</template>

<style scoped>
.badge.running {
  background: var(--accent-fill);
  color: var(--accent);
}
</style>
