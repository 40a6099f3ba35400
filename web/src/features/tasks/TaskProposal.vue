<script setup lang="ts">
import { useFeed } from "../../host/useFeed.ts";
import { t } from "../../language/t.ts";
import DefinitionFacts from "./DefinitionFacts.vue";

const { task } = defineProps<{ task: string }>();
const found = useFeed("tasks.one", task);
</script>

<template>
  <div class="proposal stack" tabindex="0" role="group" :aria-label="t('Definition')">
    <DefinitionFacts v-for="{ id, definition } in found.all.value" :key="id" :definition />
  </div>
</template>

<style scoped>
.proposal {
  grid-auto-rows: max-content;
  overflow-y: auto;
}
</style>
