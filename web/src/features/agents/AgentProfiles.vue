<script setup lang="ts">
import { Plus, UserRound } from "@lucide/vue";
import { computed, ref } from "vue";
import type { Agent, Profile } from "#contracts/agents.ts";
import BasePicker from "../../base/BasePicker.vue";
import ConfirmButton from "../../base/ConfirmButton.vue";
import MenuItem from "../../base/MenuItem.vue";
import PageSection from "../../base/PageSection.vue";
import { toastError } from "../../base/toasts.ts";
import { host } from "../../host/calls.ts";
import { t } from "../../language/t.ts";
import NewProfileDialog from "./NewProfileDialog.vue";
import { profileChoices } from "./profileChoices.ts";
import ProfileEditor from "./ProfileEditor.vue";

const props = defineProps<{ agent: Agent }>();
const name = defineModel<string>({ required: true });
const creating = ref(false);

const choices = computed(() => profileChoices(props.agent.profiles));

const profile = computed<Profile>(() => {
  const blank = { name: name.value, variables: [], envFiles: [], keyCommands: {}, inherit: true };
  return props.agent.profiles.find((known) => known.name === name.value) ?? blank;
});

async function remove(): Promise<void> {
  await host.call("agents.removeProfile", { agent: props.agent.id, profile: name.value });
  name.value = "default";
}
</script>

<template>
  <PageSection
    :title="t('Environment')"
    :description="
      t('The default profile applies to every session. A named one, such as work, goes on top.')
    "
  >
    <template #actions>
      <BasePicker
        :label="t('Profile')"
        :icon="UserRound"
        :value="name"
        :choices
        @pick="name = $event"
      >
        <MenuItem :icon="Plus" @select="creating = true">{{ t("New profile…") }}</MenuItem>
      </BasePicker>
    </template>
    <ProfileEditor :key="name" :agent="agent.id" :machine="agent.machine" :profile />
    <div v-if="name !== 'default'">
      <ConfirmButton :label="t('Remove profile')" @confirm="remove().catch(toastError)" />
    </div>
    <NewProfileDialog
      v-if="creating"
      :agent="agent.id"
      @created="name = $event"
      @close="creating = false"
    />
  </PageSection>
</template>
