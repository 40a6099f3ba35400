<script setup lang="ts">
import { CalendarClock } from "@lucide/vue";
import { computed } from "vue";
import BaseNote from "../../base/BaseNote.vue";
import { useFeed } from "../../host/useFeed.ts";
import { t } from "../../language/t.ts";
import TaskState from "./TaskState.vue";
import { describeTrigger } from "./wording.ts";

// In a session's timeline, where its agent made the task.
const { id, text } = defineProps<{ id: string; text: string }>();
const { get, loaded } = useFeed("tasks.one", id);
const task = computed(() => get(id));
</script>

<template>
  <RouterLink v-if="task" class="card row" :to="`/tasks/${id}`" data-task-card>
    <CalendarClock class="muted" aria-hidden="true" />
    <span class="grow">
      <strong class="truncate">{{ task.definition.name }}</strong>
      <span class="muted small">{{ describeTrigger(task.definition.trigger) }}</span>
    </span>
    <TaskState :task />
  </RouterLink>
  <BaseNote v-else>{{ text }} {{ loaded ? t("It was denied or deleted.") : "" }}</BaseNote>
</template>

<style scoped>
.card {
  gap: 0.75rem;
  padding: 0.625rem 0.875rem;
  border: var(--hairline);
  border-radius: var(--radius);
  color: inherit;
  text-decoration: none;
}

.card:hover {
  background: var(--fill);
}

strong {
  display: block;
  font-weight: 500;
}
</style>
