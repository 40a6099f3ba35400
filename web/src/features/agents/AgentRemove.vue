<script setup lang="ts">
import { useRouter } from "vue-router";
import type { Agent } from "#contracts/agents.ts";
import ConfirmButton from "../../base/ConfirmButton.vue";
import PageSection from "../../base/PageSection.vue";
import { toastError } from "../../base/toasts.ts";
import { host } from "../../host/calls.ts";
import { t } from "../../language/t.ts";

const props = defineProps<{ agent: Agent }>();
const router = useRouter();

async function remove(): Promise<void> {
  const { id: agent, machine } = props.agent;
  await host.call("agents.remove", { agent, machine });
  await router.replace(machine ? { name: "machine", params: { id: machine } } : { name: "agents" });
}
</script>

<template>
  <PageSection
    :title="t('Remove')"
    :description="
      agent.source !== 'catalog' && !agent.machine
        ? t('Its sessions keep their history.')
        : t(
            'Removes only what Bosun added: its own copy, or a replaced command. Sessions keep their history.',
          )
    "
  >
    <template #actions>
      <ConfirmButton :label="t('Remove agent')" @confirm="remove().catch(toastError)" />
    </template>
  </PageSection>
</template>
