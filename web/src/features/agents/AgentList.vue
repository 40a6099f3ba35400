<script setup lang="ts">
import { Library, Plus, RefreshCw, Server } from "@lucide/vue";
import { computed } from "vue";
import BaseButton from "../../base/BaseButton.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import PageSection from "../../base/PageSection.vue";
import { useAddressFlag } from "../../base/useAddressFlag.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import AddAgentDialog from "./AddAgentDialog.vue";
import AgentRow from "./AgentRow.vue";
import { useAgents } from "./agents.ts";

const agents = useAgents();
const adding = useAddressFlag("add");
const found = computed(() => agents.sorted.filter(({ status }) => status !== "missing"));
const missing = computed(() => agents.sorted.filter(({ status }) => status === "missing"));
const rescan = useAction(() => host.call("agents.list", { rescan: true }));
</script>

<template>
  <PageSection
    :title="t('On this computer')"
    :description="t('Open an agent for its sign-in, defaults and variables.')"
  >
    <template #actions>
      <BaseButton look="quiet" :icon="RefreshCw" :busy="rescan.busy" @click="rescan.run()">
        {{ t("Look again") }}
      </BaseButton>
      <BaseButton look="quiet" :icon="Server" to="/machines">{{ t("Other machines") }}</BaseButton>
      <BaseButton :icon="Plus" @click="adding = true">{{ t("Add a command") }}</BaseButton>
    </template>
    <ErrorNote :error="agents.error ?? rescan.error" />
    <ul v-if="found.length" class="ruled">
      <AgentRow
        v-for="agent in found"
        :key="agent.id"
        :agent
        @use="$router.push({ name: 'new', query: { agent: agent.id } })"
      />
    </ul>
    <LoadingNote v-else-if="!agents.error">{{ t("Looking for agents…") }}</LoadingNote>
  </PageSection>
  <PageSection
    :title="t('Available')"
    :description="t('Install puts an agent in Bosun’s own folder, and changes nothing else.')"
  >
    <template #actions>
      <BaseButton :icon="Library" :to="{ name: 'registry' }">{{
        t("Browse the ACP registry")
      }}</BaseButton>
    </template>
    <ul v-if="missing.length" class="ruled">
      <AgentRow v-for="agent in missing" :key="agent.id" :agent />
    </ul>
  </PageSection>
  <AddAgentDialog v-if="adding" @close="adding = false" />
</template>
