<script setup lang="ts">
import { computed } from "vue";
import type { Hit } from "#contracts/find.ts";
import { placeName } from "../../format/paths.ts";
import { t } from "../../language/t.ts";
import { useSessions } from "../sessions/sessions.ts";
import FindResult from "./FindResult.vue";
import { markedParts } from "./markedParts.ts";

const { hit } = defineProps<{ hit: Hit }>();
const sessions = useSessions();

const about = computed(() => {
  const session = sessions.get(hit.session);
  const kinds: Record<string, string> = {
    user: t("Prompt"),
    agent: t("Reply"),
    thought: t("Thought"),
    tool: t("Tool call"),
    plan: t("Plan"),
  };
  return [
    session && placeName(session.project),
    kinds[hit.kind],
    session?.archived && t("Archived"),
  ]
    .filter(Boolean)
    .join(" · ");
});
</script>

<template>
  <FindResult
    :to="{ name: 'session', params: { id: hit.session }, query: { at: hit.position } }"
    :title="hit.title"
    :about
    :at="hit.at"
  >
    <template v-for="({ text, marked }, index) in markedParts(hit)" :key="index">
      <mark v-if="marked">{{ text }}</mark>
      <template v-else>{{ text }}</template>
    </template>
  </FindResult>
</template>

<style scoped>
mark {
  border-radius: 0.125rem;
  background: color-mix(in srgb, var(--attention-line) 35%, transparent);
  color: inherit;
}
</style>
