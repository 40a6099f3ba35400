<script setup lang="ts">
import RunDetails from "./RunDetails.vue";
</script>

<template>
  <RunDetails :id="String($route.params.id)" :key="$route.path" />
</template>
