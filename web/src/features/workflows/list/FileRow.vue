<script setup lang="ts">
import { Play, Trash2 } from "@lucide/vue";
import { computed, ref } from "vue";
import { readWorkflow } from "#contracts/workflow-source/read.ts";
import BaseBadge from "../../../base/BaseBadge.vue";
import BaseButton from "../../../base/BaseButton.vue";
import { toastError, toastNotice } from "../../../base/toasts.ts";
import { host } from "../../../host/calls.ts";
import { t } from "../../../language/t.ts";
import { studioAddress, workflowFolder } from "../addresses.ts";
import RunDialog from "../runs/RunDialog.vue";
import { useWorkflowFile } from "../useWorkflowFile.ts";
import ListRow from "./ListRow.vue";

const { project, name } = defineProps<{ project: string; name: string }>();
const path = `${workflowFolder}/${name}`;
const file = useWorkflowFile(project, path);
const reading = computed(() => (file.text === undefined ? undefined : readWorkflow(file.text)));
const workflow = computed(() => reading.value?.workflow);
const problems = computed(() => reading.value?.problems.length ?? 0);
const running = ref(false);

async function remove(): Promise<void> {
  const { id } = await host.call("files.delete", { cwd: project, path });
  toastNotice(t("Deleted {path}.", { path }), () =>
    host.call("files.restore", { cwd: project, id }),
  );
}
</script>

<template>
  <ListRow
    :to="studioAddress(project, path)"
    :title="workflow?.name ?? name"
    :facts="[name, file.error?.message, workflow?.description]"
  >
    <BaseBadge v-if="file.unsaved" tone="attention">{{ t("Unsaved") }}</BaseBadge>
    <BaseBadge v-if="problems > 0" tone="danger">
      {{ t("{count} problem|{count} problems", { count: problems }) }}
    </BaseBadge>
    <BaseButton
      v-else-if="workflow"
      look="quiet"
      :icon="Play"
      :label="t('Run {name}', { name: workflow.name })"
      @click="running = true"
    />
    <BaseButton
      look="quiet"
      :icon="Trash2"
      :label="t('Delete {name}', { name })"
      @click="remove().catch(toastError)"
    />
    <RunDialog
      v-if="running && workflow"
      :project
      :workflow
      :what="{ source: file.text, file: path }"
      @close="running = false"
    />
  </ListRow>
</template>
