<script setup lang="ts">
import { Play } from "@lucide/vue";
import { computed } from "vue";
import type { Agent } from "#contracts/agents.ts";
import BaseButton from "../../base/BaseButton.vue";
import HintText from "../../base/HintText.vue";
import { t } from "../../language/t.ts";
import AgentBadges from "./AgentBadges.vue";
import AgentWork from "./AgentWork.vue";
import InstallButton from "./InstallButton.vue";
import { describeAgent } from "./status.ts";

const props = defineProps<{ agent: Agent }>();
defineEmits<{ use: [] }>();

const page = computed(() => ({
  name: "agent",
  params: { id: props.agent.id },
  query: { machine: props.agent.machine },
}));
const detail = computed(() => {
  const { source, status, detail: reason, work } = props.agent;
  if (source === "demo") return describeAgent(props.agent);
  // For a missing agent from the catalogue, the badge and the button say it all.
  const obvious = status === "missing" && (source === "catalog" || work?.state === "running");
  return obvious ? undefined : reason;
});
</script>

<template>
  <li class="agent stack">
    <div class="row">
      <div class="grow">
        <div class="names row wrap">
          <RouterLink :to="page">{{ agent.name }}</RouterLink>
          <AgentBadges :agent />
          <span v-if="agent.machine && agent.version" class="muted small">{{ agent.version }}</span>
        </div>
        <p v-if="detail" class="muted small"><HintText :text="detail" /></p>
      </div>
      <InstallButton v-if="agent.update" :agent />
      <BaseButton v-if="agent.source === 'demo'" :icon="Play" @click="$emit('use')">{{
        t("Try the demo")
      }}</BaseButton>
      <InstallButton v-else-if="agent.status === 'missing' && agent.install.managed" :agent />
      <BaseButton
        v-else-if="agent.status === 'ready' || agent.status === 'installed'"
        :aria-label="t('Use {agent}', { agent: agent.name })"
        @click="$emit('use')"
      >
        {{ t("Use") }}
      </BaseButton>
      <BaseButton v-else :to="page" :aria-label="t('Set up {agent}', { agent: agent.name })">{{
        t("Set up")
      }}</BaseButton>
    </div>
    <AgentWork v-if="agent.work" :agent :work="agent.work" />
  </li>
</template>

<style scoped>
.agent {
  gap: 0.375rem;
}

.names {
  row-gap: 0;
}

.names a {
  color: inherit;
  font-weight: 500;
  text-decoration: none;
}

.names a:hover {
  text-decoration: underline;
}
</style>
