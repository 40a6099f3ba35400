<script setup lang="ts">
import type { RunStatus } from "#contracts/runs.ts";
import BaseBadge from "../../base/BaseBadge.vue";
import { runStatuses } from "./statuses.ts";

defineProps<{ status: RunStatus }>();
</script>

<template>
  <BaseBadge :tone="runStatuses[status].tone">{{ runStatuses[status].name() }}</BaseBadge>
</template>
