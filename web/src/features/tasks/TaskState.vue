<script setup lang="ts">
import type { TaskRow } from "#contracts/tasks.ts";
import BaseBadge from "../../base/BaseBadge.vue";
import { formatMoment } from "../../format/time.ts";
import { t } from "../../language/t.ts";

defineProps<{ task: Pick<TaskRow, "request" | "paused" | "dueAt"> }>();
</script>

<template>
  <BaseBadge v-if="task.request" tone="attention">{{ t("Waits for approval") }}</BaseBadge>
  <BaseBadge v-else-if="task.paused">{{ t("Paused") }}</BaseBadge>
  <span v-else-if="task.dueAt" class="muted small">{{
    t("Next: {time}", { time: formatMoment(task.dueAt) })
  }}</span>
</template>
