<script setup lang="ts">
import BaseNote from "../../../base/BaseNote.vue";
import { t } from "../../../language/t.ts";

defineProps<{ files: string[]; cwd?: string }>();
</script>

<template>
  <BaseNote level="warning">
    <p>{{ t("Steps disagree about these files. Resolve the marked lines, then retry.") }}</p>
    <p v-for="file in files" :key="file" class="mono">{{ file }}</p>
    <RouterLink v-if="cwd" :to="{ name: 'new', query: { cwd } }">{{
      t("Start a session here")
    }}</RouterLink>
  </BaseNote>
</template>
