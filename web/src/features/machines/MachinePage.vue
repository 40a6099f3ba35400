<script setup lang="ts">
import { computed } from "vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import { t } from "../../language/t.ts";
import NotFoundPage from "../shell/NotFoundPage.vue";
import PageBody from "../shell/PageBody.vue";
import SubpageHeader from "../shell/SubpageHeader.vue";
import MachineAgents from "./MachineAgents.vue";
import MachineConnection from "./MachineConnection.vue";
import MachinePorts from "./MachinePorts.vue";
import MachineRemoval from "./MachineRemoval.vue";
import { useMachines } from "./machines.ts";

const { id } = defineProps<{ id: string }>();
const machines = useMachines();
const row = computed(() => machines.get(id));
</script>

<template>
  <template v-if="row">
    <SubpageHeader :title="id" :up="t('Machines')" to="/machines" />
    <PageBody :key="id">
      <MachineConnection :row />
      <MachineAgents :machine="id" />
      <MachinePorts :machine="id" />
      <MachineRemoval :machine="id" />
    </PageBody>
  </template>
  <NotFoundPage v-else-if="machines.loaded" />
  <ErrorNote v-else-if="machines.error" :error="machines.error" />
  <LoadingNote v-else />
</template>
