<script setup lang="ts">
import { FileQuestion } from "@lucide/vue";
import BaseButton from "../../../base/BaseButton.vue";
import EmptyState from "../../../base/EmptyState.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import LoadingNote from "../../../base/LoadingNote.vue";
import { baseName } from "../../../format/paths.ts";
import { t } from "../../../language/t.ts";
import PageBody from "../../shell/PageBody.vue";
import PageHeader from "../../shell/PageHeader.vue";
import { listAddress } from "../addresses.ts";
import PageTrail from "../PageTrail.vue";
import { useWorkflowFile } from "../useWorkflowFile.ts";
import FileStudio from "./FileStudio.vue";

const { project, path } = defineProps<{ project: string; path: string }>();
const file = useWorkflowFile(project, path);
</script>

<template>
  <FileStudio v-if="file.text !== undefined && file.editable" :project :path :file />
  <template v-else>
    <PageHeader :title="baseName(path)"><PageTrail :title="baseName(path)" :project /></PageHeader>
    <PageBody>
      <ErrorNote v-if="file.error" :error="file.error" />
      <LoadingNote v-else-if="file.disk === undefined" />
      <EmptyState v-else :icon="FileQuestion" :title="t('No workflow here')">
        {{ t("{path} is missing, too large, or not text.", { path }) }}
        <template #action>
          <BaseButton :to="listAddress(project)">{{ t("Open the workflows") }}</BaseButton>
        </template>
      </EmptyState>
    </PageBody>
  </template>
</template>
