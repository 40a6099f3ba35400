<script setup lang="ts">
import { computed, ref } from "vue";
import BaseNote from "../../base/BaseNote.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import { useAddressText } from "../../base/useAddressText.ts";
import { t } from "../../language/t.ts";
import NotFoundPage from "../shell/NotFoundPage.vue";
import PageBody from "../shell/PageBody.vue";
import AgentDefaults from "./AgentDefaults.vue";
import AgentInstall from "./AgentInstall.vue";
import AgentProfiles from "./AgentProfiles.vue";
import AgentRemove from "./AgentRemove.vue";
import { useAgentsOn } from "./agents.ts";
import AgentsHeader from "./AgentsHeader.vue";
import AgentSignIn from "./AgentSignIn.vue";
import AgentSummary from "./AgentSummary.vue";

const props = defineProps<{ id: string }>();
const machine = useAddressText("machine");
const agents = useAgentsOn(() => machine.value || undefined);
const agent = computed(() => agents.get(props.id));

/** Checking and signing in use the profile that is on show. */
const profile = ref("default");
</script>

<template>
  <template v-if="agent">
    <AgentsHeader :title="agent.name" :machine="agent.machine" />
    <PageBody>
      <AgentSummary :agent :profile />
      <AgentInstall v-if="agent.status === 'missing' && agent.source === 'catalog'" :agent />
      <AgentSignIn
        v-else-if="
          agent.signIn.command || agent.signIn.methods.length || agent.signIn.terminalMethods
        "
        :agent
        :profile
      />
      <BaseNote v-if="agent.machine">
        {{
          t(
            "Defaults and profiles hold for every machine. A profile’s files are read, and its key commands run, on the machine that runs the agent.",
          )
        }}
      </BaseNote>
      <AgentDefaults v-if="agent.status !== 'missing'" :agent />
      <AgentProfiles v-if="agent.source !== 'demo'" v-model="profile" :agent />
      <AgentRemove v-if="agent.removable" :agent />
    </PageBody>
  </template>
  <NotFoundPage v-else-if="agents.loaded" thing="agent" />
  <ErrorNote v-else-if="agents.error" :error="agents.error" />
  <LoadingNote v-else />
</template>
