<script setup lang="ts">
import { CalendarCheck, Copy, Download, Pause, Pencil, Play } from "@lucide/vue";
import { useRouter } from "vue-router";
import type { Task } from "#contracts/tasks.ts";
import BaseButton from "../../base/BaseButton.vue";
import ConfirmButton from "../../base/ConfirmButton.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import { exportTasks } from "./actions.ts";
import TaskState from "./TaskState.vue";

const { task } = defineProps<{ task: Task }>();
const router = useRouter();
const act = useAction((work: () => Promise<unknown>) => work());

async function runNow(): Promise<void> {
  await router.push(`/tasks/runs/${(await host.call("tasks.run", { task: task.id })).id}`);
}

function togglePause(): Promise<unknown> {
  return host.call("tasks.pause", { task: task.id, paused: !task.paused });
}

async function duplicate(): Promise<void> {
  await router.push(`/tasks/${(await host.call("tasks.duplicate", { task: task.id })).id}`);
}

function save(): Promise<void> {
  return exportTasks({ id: task.id, name: task.definition.name });
}

async function remove(): Promise<void> {
  await host.call("tasks.delete", { task: task.id });
  await router.replace("/tasks");
}
</script>

<template>
  <div class="row wrap">
    <BaseButton look="primary" :icon="Play" @click="act.run(runNow)">{{ t("Run now") }}</BaseButton>
    <BaseButton :icon="task.paused ? CalendarCheck : Pause" @click="act.run(togglePause)">
      {{ task.paused ? t("Resume") : t("Pause") }}
    </BaseButton>
    <BaseButton :icon="Pencil" :to="`/tasks/${task.id}/edit`">{{ t("Edit") }}</BaseButton>
    <BaseButton :icon="Copy" @click="act.run(duplicate)">{{ t("Duplicate") }}</BaseButton>
    <BaseButton :icon="Download" @click="act.run(save)">{{ t("Export") }}</BaseButton>
    <ConfirmButton :label="t('Delete')" @confirm="act.run(remove)" />
    <TaskState v-if="task.paused" :task />
  </div>
  <ErrorNote :error="act.error" />
</template>
