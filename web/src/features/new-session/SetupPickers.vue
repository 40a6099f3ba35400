<script setup lang="ts">
import { Bot, Settings2, UserRound } from "@lucide/vue";
import { computed } from "vue";
import { machineOf } from "#contracts/places.ts";
import BasePicker from "../../base/BasePicker.vue";
import MenuItem from "../../base/MenuItem.vue";
import { t } from "../../language/t.ts";
import { profileChoices } from "../agents/profileChoices.ts";
import { describeAgent } from "../agents/status.ts";
import OptionPickers from "../composer/OptionPickers.vue";
import PermissionsPicker from "../permissions/PermissionsPicker.vue";
import type { SessionSetup } from "./useSessionSetup.ts";

const { setup } = defineProps<{ setup: SessionSetup }>();
const machine = computed(() => machineOf(setup.cwd ?? ""));

const agentChoices = computed(() =>
  setup.agents.usable.map((agent) => ({
    value: agent.id,
    name: agent.name,
    description: describeAgent(agent),
  })),
);

const profiles = computed(() => profileChoices(setup.agent?.profiles ?? []));
</script>

<template>
  <BasePicker
    :label="t('Agent')"
    :icon="Bot"
    :value="setup.agent?.id"
    :choices="agentChoices"
    @pick="setup.pick.agent"
  >
    <MenuItem
      :icon="Settings2"
      @select="
        $router.push(machine ? { name: 'machine', params: { id: machine } } : { name: 'agents' })
      "
      >{{ t("Manage agents…") }}</MenuItem
    >
  </BasePicker>
  <BasePicker
    v-if="profiles.length > 1"
    :label="t('Profile')"
    :icon="UserRound"
    :value="setup.profile"
    :choices="profiles"
    @pick="setup.pick.profile"
  />
  <PermissionsPicker :value="setup.permissions" @pick="setup.pick.permissions" />
  <OptionPickers
    :options="setup.options"
    :permissions="setup.permissions"
    @pick="setup.pick.option"
  />
</template>
