<script setup lang="ts">
import { Download } from "@lucide/vue";
import { ref } from "vue";
import type { Agent } from "#contracts/agents.ts";
import BaseButton from "../../base/BaseButton.vue";
import { lazily } from "../../base/lazily.ts";
import { toastError } from "../../base/toasts.ts";
import { host } from "../../host/calls.ts";
import { t } from "../../language/t.ts";

const ConfirmDialog = lazily(() => import("../../base/ConfirmDialog.vue"));

const props = defineProps<{ agent: Agent }>();
const confirming = ref(false);

function install(): Promise<unknown> {
  return host.call("agents.install", { agent: props.agent.id, machine: props.agent.machine });
}
</script>

<template>
  <BaseButton
    :icon="Download"
    :aria-label="
      agent.update
        ? t('Update {agent} to {version}', { agent: agent.name, version: agent.update })
        : t('Install {agent}', { agent: agent.name })
    "
    :disabled="agent.work?.state === 'running'"
    @click="agent.machine ? (confirming = true) : install().catch(toastError)"
  >
    {{ agent.update ? t("Update") : t("Install") }}
  </BaseButton>
  <ConfirmDialog
    v-if="confirming && agent.machine"
    :title="t('Install {agent} on {machine}?', { agent: agent.name, machine: agent.machine })"
    :action="t('Install')"
    :work="install"
    @close="confirming = false"
  >
    {{
      t(
        "That machine downloads the tested version from npm into Bosun’s own folder there. It needs no root, and changes nothing else.",
      )
    }}
  </ConfirmDialog>
</template>
