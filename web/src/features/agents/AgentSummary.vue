<script setup lang="ts">
import { Check, RefreshCw } from "@lucide/vue";
import { computed, ref } from "vue";
import type { Agent } from "#contracts/agents.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseNote from "../../base/BaseNote.vue";
import CommandLine from "../../base/CommandLine.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import HintText from "../../base/HintText.vue";
import { joinCommand } from "../../format/commandLine.ts";
import { formatMoment } from "../../format/time.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import { useStart } from "../machines/start.ts";
import AgentBadges from "./AgentBadges.vue";
import AgentWork from "./AgentWork.vue";
import InstallButton from "./InstallButton.vue";
import { statuses } from "./status.ts";

const props = defineProps<{ agent: Agent; profile: string }>();

const checkedAt = computed(
  () => props.agent.profiles.find(({ name }) => name === props.profile)?.checkedAt,
);
const startOn = useStart();
const lookedAt = ref<number>();

const check = useAction(async () => {
  const { id: agent, machine } = props.agent;
  if (statuses[props.agent.status].usable) {
    await host.call("agents.check", { agent, machine, profile: props.profile });
  } else {
    await host.call("agents.list", { rescan: true, machine });
    lookedAt.value = Date.now();
  }
});
</script>

<template>
  <section class="stack">
    <div class="row wrap">
      <div class="facts row wrap">
        <h2>{{ t("Status") }}</h2>
        <AgentBadges :agent />
        <span v-if="agent.version" class="muted small">{{
          t("Version {version}", { version: agent.version })
        }}</span>
      </div>
      <InstallButton v-if="agent.update" :agent />
      <BaseButton
        v-if="agent.source === 'registry' && !agent.machine"
        :to="{ name: 'registry', query: { find: agent.id } }"
      >
        {{ agent.status === "missing" ? t("Open the registry") : t("Look for an update") }}
      </BaseButton>
      <BaseButton
        :icon="RefreshCw"
        :busy="check.busy"
        :disabled="agent.work?.state === 'running'"
        @click="check.run()"
      >
        {{ profile === "default" ? t("Check") : t("Check as {profile}", { profile }) }}
      </BaseButton>
      <BaseButton
        v-if="statuses[agent.status].usable"
        look="primary"
        :to="{
          name: 'new',
          query: { agent: agent.id, cwd: agent.machine && startOn(agent.machine) },
        }"
      >
        {{ t("New session") }}
      </BaseButton>
    </div>
    <p v-if="agent.detail && agent.work?.state !== 'running'" class="muted">
      <HintText :text="agent.detail" />
    </p>
    <AgentWork v-if="agent.work" :agent :work="agent.work" />
    <p v-else-if="checkedAt" class="row muted small" role="status">
      <Check aria-hidden="true" />{{
        t("It answered a check on {time}", { time: formatMoment(checkedAt) })
      }}
    </p>
    <p v-else-if="lookedAt" class="muted small" role="status">
      {{ t("Looked for it again on {time}", { time: formatMoment(lookedAt) }) }}
    </p>
    <ErrorNote :error="check.error" />
    <CommandLine
      v-if="agent.source === 'custom' || agent.source === 'registry'"
      :command="joinCommand(agent.command)"
    />
    <BaseNote v-if="agent.asks === 'never'" level="warning">
      {{ t("It edits files and runs commands on its own, whichever permissions a session has.") }}
    </BaseNote>
    <BaseNote v-if="!agent.tested && agent.source === 'catalog'">
      {{ t("Bosun knows this agent only from its documents, and has not been tested with it.") }}
    </BaseNote>
  </section>
</template>

<style scoped>
.facts {
  flex: 1 1 14rem;
}
</style>
