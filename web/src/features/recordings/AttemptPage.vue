<script setup lang="ts">
import AttemptDetails from "./AttemptDetails.vue";
</script>

<template>
  <AttemptDetails :id="String($route.params.id)" :key="$route.path" />
</template>
