<script setup lang="ts">
import { computed } from "vue";
import { fileScope } from "#contracts/file-scope.ts";
import ErrorNote from "../../../base/ErrorNote.vue";
import LoadingNote from "../../../base/LoadingNote.vue";
import PageSection from "../../../base/PageSection.vue";
import { useFeed } from "../../../host/useFeed.ts";
import { t } from "../../../language/t.ts";
import { workflowFolder } from "../addresses.ts";
import FileRow from "./FileRow.vue";
import NoFiles from "./NoFiles.vue";

const { project } = defineProps<{ project: string }>();
const { all, loaded, error } = useFeed("files.list", fileScope(project, workflowFolder));
const names = computed(() =>
  all.value
    .flatMap(({ id, kind }) => (kind === "file" && /\.(ya?ml|json)$/i.test(id) ? id : []))
    .sort(),
);
</script>

<template>
  <ErrorNote v-if="error" :error />
  <LoadingNote v-else-if="!loaded" />
  <NoFiles v-else-if="names.length === 0" />
  <PageSection v-else :title="t('In this project')" :description="workflowFolder">
    <ul class="ruled">
      <FileRow v-for="name in names" :key="name" :project :name />
    </ul>
  </PageSection>
</template>
