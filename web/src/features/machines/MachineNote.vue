<script setup lang="ts">
import BaseButton from "../../base/BaseButton.vue";
import BaseNote from "../../base/BaseNote.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import { t } from "../../language/t.ts";
import type { AgentList } from "../agents/agents.ts";
import MachineRequests from "./MachineRequests.vue";

// What stands between the user and a new session on a machine.
const { machine } = defineProps<{ machine: string; agents: AgentList }>();
const page = { name: "machine", params: { id: machine } };
</script>

<template>
  <MachineRequests :machine />
  <ErrorNote v-if="agents.error" :error="agents.error">
    <BaseButton :to="{ ...page, query: { test: null } }">{{ t("Test connection") }}</BaseButton>
  </ErrorNote>
  <LoadingNote v-else-if="!agents.loaded">
    {{ t("Looking for agents on {machine}…", { machine }) }}
  </LoadingNote>
  <BaseNote v-else-if="agents.usable.every(({ source }) => source === 'demo')">
    {{ t("No coding agent was found on {machine}.", { machine }) }}
    <RouterLink :to="page">{{ t("Install one there") }}</RouterLink>
  </BaseNote>
</template>
