<script setup lang="ts">
import { t } from "../../language/t.ts";
</script>

<template>
  <nav class="row" :aria-label="t('Tasks and workflows')">
    <RouterLink to="/tasks">{{ t("Tasks") }}</RouterLink>
    <RouterLink to="/workflows">{{ t("Workflows") }}</RouterLink>
  </nav>
</template>

<style scoped>
nav {
  flex: none;
  gap: 0.125rem;
}

a {
  padding: 0.25rem 0.625rem;
  border-radius: 0.5rem;
  color: var(--muted);
  font-weight: 600;
  text-decoration: none;
}

a:hover,
a[aria-current] {
  background: var(--fill);
  color: var(--text);
}
</style>
