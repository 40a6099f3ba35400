<script setup lang="ts">
import { CalendarClock } from "@lucide/vue";
import BaseBadge from "../../base/BaseBadge.vue";
import { t } from "../../language/t.ts";
import RailLink from "../rail/RailLink.vue";
import { useRunNews } from "./news.ts";

const news = useRunNews();
</script>

<template>
  <RailLink to="/tasks" :aria-current="/^\/(tasks|workflows)\b/.test($route.path) ? 'page' : null">
    <CalendarClock class="muted" aria-hidden="true" /><span class="grow">{{ t("Tasks") }}</span>
    <BaseBadge v-if="news.needing.length" tone="attention" data-run-count>{{
      news.needing.length
    }}</BaseBadge>
  </RailLink>
</template>
