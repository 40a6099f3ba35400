<script setup lang="ts">
import { computed } from "vue";
import { lazily } from "../../base/lazily.ts";
import { useFeed } from "../../host/useFeed.ts";
import { t } from "../../language/t.ts";
import { usePane } from "../sessions/pane.ts";

const TerminalView = lazily(() => import("../terminals/TerminalView.vue"));

const { terminal } = defineProps<{ terminal: string }>();
const pane = usePane();
const terminals = useFeed("terminals.list");
const row = computed(() => terminals.get(terminal));
</script>

<template>
  <section v-if="row" :aria-label="t('The preview’s logs')">
    <TerminalView :key="terminal" :terminal="row" @leave="pane.focusComposer()" />
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
  border-top: var(--hairline);
}
</style>
