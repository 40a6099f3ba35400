<script setup lang="ts">
import type { Agent } from "#contracts/agents.ts";
import BaseNote from "../../base/BaseNote.vue";
import { t } from "../../language/t.ts";

defineProps<{ agent: Agent }>();
</script>

<template>
  <div class="caveats stack" role="status">
    <BaseNote v-if="agent.source === 'demo'">
      {{ t("This is a demo with no model. It follows a script, whatever you write.") }}
    </BaseNote>
    <BaseNote v-if="agent.asks === 'never'" level="warning">
      <strong>{{ t("{agent} never asks.", { agent: agent.name }) }}</strong>
      {{ t("It edits files and runs commands on its own, whichever permissions you pick.") }}
    </BaseNote>
    <BaseNote v-else-if="agent.asks === 'unknown'">
      {{ t("Bosun does not know whether {agent} asks before it acts.", { agent: agent.name }) }}
    </BaseNote>
    <BaseNote v-if="agent.status === 'needs-sign-in'" level="warning">
      {{ t("{agent} is not signed in.", { agent: agent.name }) }}
      <RouterLink
        :to="{ name: 'agent', params: { id: agent.id }, query: { machine: agent.machine } }"
        >{{ t("See how to sign in") }}</RouterLink
      >
    </BaseNote>
  </div>
</template>

<style scoped>
.caveats {
  gap: 0.25rem;
  padding: 0.25rem 0.5rem 0;
}

strong {
  color: var(--text);
  font-weight: 600;
}
</style>
