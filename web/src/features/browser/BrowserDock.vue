<script setup lang="ts">
import { computed } from "vue";
import { lazily } from "../../base/lazily.ts";
import { useFeed } from "../../host/useFeed.ts";
import { useRequests } from "../permissions/requests.ts";
import { usePane } from "../sessions/pane.ts";

const BrowserRequestCard = lazily(() => import("./BrowserRequestCard.vue"));
const CrashNote = lazily(() => import("./CrashNote.vue"));

const pane = usePane();
const requests = useRequests();
const crashes = useFeed("browser.crashes");
const ours = computed(() =>
  requests.openIn(pane.session.id).filter(({ kind }) => kind === "browser"),
);
const crash = computed(() =>
  crashes.all.value.find(({ owner }) => owner.session === pane.session.id),
);
</script>

<template>
  <CrashNote v-if="crash" :key="crash.at" :crash />
  <BrowserRequestCard
    v-if="ours[0]"
    :key="ours[0].id"
    :request="ours[0]"
    :agent="pane.agentName"
    :others="ours.length - 1"
  />
</template>
