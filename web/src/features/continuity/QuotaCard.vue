<script setup lang="ts">
import { ChevronDown, Gauge } from "@lucide/vue";
import { computed } from "vue";
import { resumeTimeOf } from "#client/limits.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseMenu from "../../base/BaseMenu.vue";
import MenuItem from "../../base/MenuItem.vue";
import { toastError } from "../../base/toasts.ts";
import { useClock } from "../../format/clock.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import RequestCard from "../permissions/RequestCard.vue";
import { usePane } from "../sessions/pane.ts";
import { type Account, useOtherAccounts } from "./accounts.ts";
import LimitList from "./LimitList.vue";

defineEmits<{ later: []; dismiss: [] }>();
const pane = usePane();
const session = pane.session.id;
const now = useClock();
const others = useOtherAccounts(() => pane.session);
const limits = computed(() => pane.detail?.limits.filter(({ exceeded }) => exceeded) ?? []);
const resumeAt = computed(() => resumeTimeOf(limits.value, now.value));

// The card goes with the first step, so a failure is a toast.
const settle = useAction((work: () => Promise<unknown>) =>
  work().then(pane.focusComposer, toastError),
);

function switchTo({ whose }: Account): Promise<void> {
  return settle.run(async () => {
    await host.call("sessions.switch", { session, ...whose });
    await host.call("sessions.prompt", { session, prompt: t("Continue from where you stopped.") });
  });
}

function continueAt(at: number): Promise<void> {
  return settle.run(() => host.call("sessions.continueAt", { session, at }));
}
</script>

<template>
  <RequestCard
    :label="t('Usage limit')"
    :title="t('{agent} has reached a usage limit', { agent: pane.agentName })"
    :icon="Gauge"
    :others="0"
  >
    <LimitList v-if="limits.length > 0" :limits />
    <p v-else class="muted small">{{ t("It did not say when the limit resets.") }}</p>
    <div class="row wrap">
      <BaseButton v-if="others[0]" look="primary" :busy="settle.busy" @click="switchTo(others[0])">
        {{ t("Go on with {agent}", { agent: others[0].name }) }}
      </BaseButton>
      <BaseButton v-else :to="{ name: 'agents' }">{{ t("Set up another agent") }}</BaseButton>
      <BaseMenu v-if="others.length > 1">
        <template #trigger>
          <BaseButton>{{ t("Another agent") }} <ChevronDown aria-hidden="true" /></BaseButton>
        </template>
        <MenuItem v-for="other in others.slice(1)" :key="other.value" @select="switchTo(other)">
          {{ other.name }}
        </MenuItem>
      </BaseMenu>
      <BaseButton v-if="resumeAt" @click="continueAt(resumeAt)">{{
        t("Continue at the reset")
      }}</BaseButton>
      <BaseButton v-else @click="$emit('later')">{{ t("Continue later…") }}</BaseButton>
      <BaseButton look="quiet" @click="($emit('dismiss'), pane.focusComposer())">{{
        t("Not now")
      }}</BaseButton>
    </div>
  </RequestCard>
</template>
