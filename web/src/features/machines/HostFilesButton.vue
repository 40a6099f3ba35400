<script setup lang="ts">
import { defineAsyncComponent } from "vue";
import { usePane } from "../sessions/pane.ts";

const HostFiles = defineAsyncComponent(() => import("./HostFiles.vue"));
const pane = usePane();
</script>

<template>
  <HostFiles v-if="pane.session.machine" :machine="pane.session.machine" />
</template>
