<script setup lang="ts">
import { computed } from "vue";
import { useRoute, useRouter } from "vue-router";
import type { Definition } from "#contracts/tasks.ts";
import { host } from "../../../host/calls.ts";
import { useFeed } from "../../../host/useFeed.ts";
import DetailPage from "../DetailPage.vue";
import TaskForm from "./TaskForm.vue";

const router = useRouter();
const id = String(useRoute().params.id);
const back = `/tasks/${id}`;
const feed = useFeed("tasks.one", id);
const task = computed(() => feed.get(id));

async function save(definition: Definition): Promise<void> {
  await host.call("tasks.update", { task: id, ...definition });
  await router.replace(back);
}
</script>

<template>
  <DetailPage :title="task?.definition.name" :feed :back>
    <TaskForm
      v-if="task"
      :start="task.definition"
      :attachment-names="task.attachmentNames"
      :save
      :back
    />
  </DetailPage>
</template>
