<script setup lang="ts">
import { useAsyncState } from "@vueuse/core";
import { computed, ref } from "vue";
import { type PushEvent, pushEvents } from "#contracts/push-message.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseNote from "../../base/BaseNote.vue";
import CheckField from "../../base/CheckField.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import PageSection from "../../base/PageSection.vue";
import { toastNotice } from "../../base/toasts.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import { pushWorks, subscribe, turnOff, turnOn } from "./push.ts";
import { pushChoices } from "./pushChoices.ts";

const { state: status, execute: read } = useAsyncState(
  () => host.call("push.status", {}),
  undefined,
);
/** Shown at once, and taken back if the change fails. */
const shown = ref({ ...pushChoices.value });
const change = useAction(async (work: () => Promise<unknown>) => {
  try {
    await work();
  } finally {
    shown.value = { ...pushChoices.value };
    void read();
  }
});
const names = computed(() => ({
  waiting: t("When a session needs you"),
  finished: t("When a session finishes"),
  failed: t("When a session fails"),
  connection: t("When a machine or a chat channel loses its connection"),
}));
const trouble = computed(() => {
  if (!pushChoices.value.on || !status.value) return undefined;
  const { subscribed } = status.value;
  return subscribed ? subscribed.error : t("The subscription has ended. Turn it off and on again.");
});

function turn(on: boolean): void {
  shown.value.on = on;
  void change.run(on ? turnOn : turnOff);
}

function choose(choice: Partial<typeof shown.value>): void {
  shown.value = { ...shown.value, ...choice };
  void change.run(() => subscribe(shown.value));
}

function chooseEvent(event: PushEvent, on: boolean): void {
  const { events } = shown.value;
  choose({ events: pushEvents.filter((each) => (each === event ? on : events.includes(each))) });
}

async function test(): Promise<void> {
  await host.call("push.test", {});
  toastNotice(t("A test notification is on its way."));
}
</script>

<template>
  <PageSection
    :title="t('Push notifications')"
    :description="
      t('They come while Bosun is closed, and not while you are looking at that session.')
    "
  >
    <CheckField
      :label="t('Notify this device')"
      :model-value="shown.on"
      :disabled="!pushWorks || change.busy"
      @update:model-value="turn"
    />
    <BaseNote v-if="!pushWorks" level="warning">
      {{ t("This browser cannot get push notifications here.") }}
      {{ t("On an iPhone or iPad, add Bosun to the Home Screen and open it from there.") }}
    </BaseNote>
    <ErrorNote :error="change.error" />
    <BaseNote v-if="trouble && !change.error" level="warning">{{ trouble }}</BaseNote>
    <div v-if="pushChoices.on">
      <CheckField
        v-for="event in pushEvents"
        :key="event"
        :label="names[event]"
        :model-value="shown.events.includes(event)"
        :disabled="change.busy"
        @update:model-value="chooseEvent(event, $event)"
      />
      <CheckField
        :label="t('Show the session’s title')"
        :help="t('A title is made from the first prompt, and shows on the lock screen.')"
        :model-value="shown.titles"
        :disabled="change.busy"
        @update:model-value="choose({ titles: $event })"
      />
    </div>
    <div v-if="pushChoices.on">
      <BaseButton :busy="change.busy" @click="change.run(test)">{{ t("Send a test") }}</BaseButton>
    </div>
  </PageSection>
</template>
