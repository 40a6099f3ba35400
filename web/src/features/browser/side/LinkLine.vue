<script setup lang="ts">
defineProps<{ title: string; detail: string }>();
defineEmits<{ visit: [] }>();
</script>

<template>
  <li class="row">
    <button class="grow" @click="$emit('visit')">
      <span class="truncate">{{ title }}</span>
      <span class="truncate muted">{{ detail }}</span>
    </button>
    <slot />
  </li>
</template>

<style scoped>
span {
  display: block;
}

li {
  gap: 0;
  contain-intrinsic-size: auto 2.5rem;
  content-visibility: auto;
}
</style>
