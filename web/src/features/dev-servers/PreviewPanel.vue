<script setup lang="ts">
import { computed } from "vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import { useFeed } from "../../host/useFeed.ts";
import { usePane } from "../sessions/pane.ts";
import ServerView from "./ServerView.vue";
import StartForm from "./StartForm.vue";

const { id } = usePane().session;
const { get, loaded, error } = useFeed("devServers.ofSession", id);
const server = computed(() => get(id));
</script>

<template>
  <ErrorNote v-if="error" :error />
  <LoadingNote v-else-if="!loaded" />
  <ServerView v-else-if="server" :server />
  <StartForm v-else />
</template>
