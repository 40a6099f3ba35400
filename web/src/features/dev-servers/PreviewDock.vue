<script setup lang="ts">
import { computed, watch } from "vue";
import { useFeed } from "../../host/useFeed.ts";
import { useRequests } from "../permissions/requests.ts";
import { kinds } from "../requests/kinds.ts";
import { usePane } from "../sessions/pane.ts";

const pane = usePane();
const { id } = pane.session;
const requests = useRequests();
const servers = useFeed("devServers.ofSession", id);
const request = computed(() => requests.openIn(id).find(({ kind }) => kind === "preview"));

// A preview that begins while the session is on screen shows itself.
watch(
  () => (servers.loaded.value ? servers.get(id) !== undefined : undefined),
  (has, had) => has && had === false && pane.openPanel("preview"),
);
</script>

<template>
  <component
    :is="kinds.preview.card"
    v-if="request"
    :key="request.id"
    :request
    :agent="pane.agentName"
    :others="0"
  />
</template>
