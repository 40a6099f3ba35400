<script setup lang="ts">
import GraphSketch from "../graph/GraphSketch.vue";
import { starters } from "../shipped/starters.ts";

defineEmits<{ pick: [id: string] }>();
const shipped = starters.filter(({ id }) => id !== "blank");
</script>

<template>
  <div class="cards">
    <button v-for="{ id, workflow } in shipped" :key="id" type="button" @click="$emit('pick', id)">
      <GraphSketch class="sketch" :steps="workflow.steps" />
      <span class="name">{{ workflow.name }}</span>
      <span class="muted small">{{ workflow.description }}</span>
    </button>
  </div>
</template>

<style scoped>
.cards {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr));
  gap: 0.75rem;
}

button {
  display: flex;
  flex-direction: column;
  padding-bottom: 0.75rem;
  border: var(--hairline);
  border-radius: var(--radius);
  overflow: hidden;
}

button:hover {
  border-color: var(--line-strong);
  box-shadow: var(--shadow);
}

.sketch {
  width: 100%;
  height: 9rem;
  border-bottom: var(--hairline);
  background: var(--sunken);
}

span {
  padding-inline: 0.875rem;
}

.name {
  margin-top: 0.625rem;
  font-weight: 500;
}
</style>
