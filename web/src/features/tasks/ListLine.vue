<script setup lang="ts">
defineProps<{ to: string; title: string; detail: string }>();
</script>

<template>
  <div class="line row wrap" role="listitem">
    <div class="words">
      <RouterLink class="truncate" :to>{{ title }}</RouterLink>
      <p class="muted small truncate">{{ detail }}</p>
    </div>
    <div class="marks row"><slot /></div>
  </div>
</template>

<style scoped>
.line {
  position: relative;
  row-gap: 0.25rem;
  padding: 0.625rem 0.5rem;
  border-bottom: var(--hairline);
}

.line:hover {
  background: var(--sunken);
}

.words {
  flex: 1 1 14rem;
  min-width: 0;
}

a {
  display: block;
  color: inherit;
  font-weight: 500;
  text-decoration: none;
}

/* The whole line is the link, but for its buttons. */
a::after {
  position: absolute;
  inset: 0;
  content: "";
}

.marks :deep(.button) {
  position: relative;
}
</style>
