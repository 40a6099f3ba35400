<script setup lang="ts">
import { ChevronRight } from "@lucide/vue";
import PageHeader from "./PageHeader.vue";

/** `up` names the page above this one, and `to` is its address. */
defineProps<{ title: string; up: string; to: string }>();
</script>

<template>
  <PageHeader :title>
    <RouterLink class="up muted" :to>{{ up }}</RouterLink>
    <ChevronRight class="muted" aria-hidden="true" />
    <h1 class="truncate">{{ title }}</h1>
  </PageHeader>
</template>

<style scoped>
.up {
  flex: none;
}

.up:not(:hover) {
  text-decoration: none;
}
</style>
