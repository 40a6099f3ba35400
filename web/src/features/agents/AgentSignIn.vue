<script setup lang="ts">
import { SquareTerminal } from "@lucide/vue";
import { computed, ref } from "vue";
import type { Agent } from "#contracts/agents.ts";
import type { Input } from "#contracts/index.ts";
import { machineOf } from "#contracts/places.ts";
import BaseButton from "../../base/BaseButton.vue";
import CommandLine from "../../base/CommandLine.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import HintText from "../../base/HintText.vue";
import { lazily } from "../../base/lazily.ts";
import PageSection from "../../base/PageSection.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { useFeed } from "../../host/useFeed.ts";
import { t } from "../../language/t.ts";

const props = defineProps<{ agent: Agent; profile: string }>();

const whose = (): Input<"agents.check"> => ({
  agent: props.agent.id,
  machine: props.agent.machine,
  profile: props.profile,
});

const signIn = useAction((method: string) => host.call("agents.signIn", { ...whose(), method }));

const SignInTerminal = lazily(() => import("../terminals/SignInTerminal.vue"));
const feed = useFeed("terminals.list");
const terminals = computed(() =>
  feed.all.value.filter(
    ({ id, signIn: its }) => its?.agent === props.agent.id && machineOf(id) === props.agent.machine,
  ),
);
/** One that was already open when the page came does not take the focus. */
const asked = ref(false);
const inTerminal = useAction((method?: string) => {
  asked.value = true;
  return host.call("terminals.signIn", { ...whose(), method });
});

const methods = computed(() => [
  ...(props.agent.signIn.terminalMethods ?? []).map((method) => ({
    ...method,
    action: inTerminal,
  })),
  ...props.agent.signIn.methods.map((method) => ({ ...method, action: signIn })),
]);
</script>

<template>
  <PageSection
    :title="t('Sign-in')"
    :description="t('The agent handles its own sign-in. Bosun never sees your login.')"
  >
    <template v-if="agent.signIn.command">
      <div>
        <BaseButton :icon="SquareTerminal" :busy="inTerminal.busy" @click="inTerminal.run()">
          {{ t("Sign in in a terminal") }}
        </BaseButton>
      </div>
      <p class="small">{{ t("Or run this in your own, then press Check:") }}</p>
      <CommandLine :command="agent.signIn.command" />
    </template>
    <ul v-if="methods.length" class="ruled">
      <li v-for="method in methods" :key="method.id" class="row">
        <div class="grow">
          <p>{{ method.name }}</p>
          <p v-if="method.description" class="muted small">
            <HintText :text="method.description" />
          </p>
        </div>
        <BaseButton
          :aria-label="t('Sign in: {method}', { method: method.name })"
          :disabled="agent.work?.state === 'running'"
          @click="method.action.run(method.id)"
        >
          {{ t("Sign in") }}
        </BaseButton>
      </li>
    </ul>
    <ErrorNote :error="signIn.error ?? inTerminal.error" />
    <SignInTerminal v-for="terminal in terminals" :key="terminal.id" :terminal :autofocus="asked" />
  </PageSection>
</template>
