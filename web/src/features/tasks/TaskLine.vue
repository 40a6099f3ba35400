<script setup lang="ts">
import { pathOf } from "#contracts/places.ts";
import type { TaskRow } from "#contracts/tasks.ts";
import BaseBadge from "../../base/BaseBadge.vue";
import { baseName } from "../../format/paths.ts";
import { t } from "../../language/t.ts";
import ListLine from "./ListLine.vue";
import RunBadge from "./RunBadge.vue";
import TaskState from "./TaskState.vue";
import { describeTrigger } from "./wording.ts";

defineProps<{ task: TaskRow }>();
</script>

<template>
  <ListLine
    :to="`/tasks/${task.id}`"
    :title="task.name"
    :detail="`${describeTrigger(task.trigger)} · ${baseName(pathOf(task.cwd))}`"
    :data-task="task.id"
  >
    <TaskState :task />
    <RunBadge v-if="task.last" :status="task.last.status" />
    <BaseBadge v-if="task.attention" tone="attention">{{
      t("{count} to look at", { count: task.attention })
    }}</BaseBadge>
  </ListLine>
</template>
