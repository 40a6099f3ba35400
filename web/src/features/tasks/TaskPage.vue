<script setup lang="ts">
import TaskDetails from "./TaskDetails.vue";
</script>

<template>
  <TaskDetails :id="String($route.params.id)" :key="$route.path" />
</template>
