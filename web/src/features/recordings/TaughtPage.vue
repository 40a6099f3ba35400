<script setup lang="ts">
import TaughtDetails from "./TaughtDetails.vue";
</script>

<template>
  <TaughtDetails :id="String($route.params.id)" :key="$route.path" />
</template>
