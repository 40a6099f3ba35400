<script setup lang="ts">
import type { RouteLocationRaw } from "vue-router";

// A row that is one link, with its own controls above that link.
defineProps<{ to: RouteLocationRaw; title: string; facts: (string | false | undefined)[] }>();
</script>

<template>
  <li class="row">
    <slot name="icon" />
    <div class="grow">
      <p class="truncate">
        <RouterLink :to>{{ title }}</RouterLink>
      </p>
      <p class="muted small truncate">{{ facts.filter(Boolean).join(" · ") }}</p>
    </div>
    <div class="controls row"><slot /></div>
  </li>
</template>

<style scoped>
li {
  position: relative;
  gap: 0.75rem;
}

li:hover {
  background: color-mix(in srgb, var(--fill) 50%, transparent);
}

a {
  color: inherit;
  font-weight: 500;
  text-decoration: none;
}

a::after {
  position: absolute;
  inset: 0;
  content: "";
}

.controls {
  position: relative;
  flex: none;
}
</style>
