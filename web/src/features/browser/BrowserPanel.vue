<script setup lang="ts">
import { ref, watch } from "vue";
import { usePane } from "../sessions/pane.ts";
import BrowserFrame from "./frame/BrowserFrame.vue";
import { linkedTab } from "./links.ts";

const pane = usePane();
const tab = ref(linkedTab.value ?? "");
const side = ref("");
watch(linkedTab, (id = "") => pane.focused && (tab.value = id));
</script>

<template>
  <BrowserFrame v-model:chosen="tab" v-model:side="side" :session="pane.session.id" />
</template>
