<script setup lang="ts">
import { t } from "../../language/t.ts";
import ListLine from "./ListLine.vue";
import { templates } from "./templates.ts";
import { describeTrigger } from "./wording.ts";
</script>

<template>
  <section>
    <h2 class="muted small">{{ t("Start from a template") }}</h2>
    <div role="list">
      <ListLine
        v-for="(template, id) in templates"
        :key="id"
        :to="`/tasks/new?template=${id}`"
        :title="template().name"
        :detail="describeTrigger(template().trigger)"
      />
    </div>
  </section>
</template>

<style scoped>
h2 {
  padding-inline: 0.5rem;
}
</style>
