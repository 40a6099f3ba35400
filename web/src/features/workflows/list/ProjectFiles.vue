<script setup lang="ts">
import { fileScope } from "#contracts/file-scope.ts";
import ErrorNote from "../../../base/ErrorNote.vue";
import LoadingNote from "../../../base/LoadingNote.vue";
import { useFeed } from "../../../host/useFeed.ts";
import { workflowFolder } from "../addresses.ts";
import FileList from "./FileList.vue";
import NoFiles from "./NoFiles.vue";

// A folder can be listed only while it is there.
const { project } = defineProps<{ project: string }>();
const { get, loaded, error } = useFeed("files.state", fileScope(project, workflowFolder));
</script>

<template>
  <ErrorNote v-if="error" :error />
  <LoadingNote v-else-if="!loaded" />
  <FileList v-else-if="get('file')?.kind === 'folder'" :project />
  <NoFiles v-else />
</template>
