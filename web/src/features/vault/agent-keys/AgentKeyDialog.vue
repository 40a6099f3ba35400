<script setup lang="ts">
import { computed, ref, shallowRef, useId } from "vue";
import type { Output } from "#contracts/index.ts";
import BaseButton from "../../../base/BaseButton.vue";
import BaseDialog from "../../../base/BaseDialog.vue";
import BaseNote from "../../../base/BaseNote.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import LoadingNote from "../../../base/LoadingNote.vue";
import TextField from "../../../base/TextField.vue";
import { joinCommand } from "../../../format/commandLine.ts";
import { host } from "../../../host/calls.ts";
import { useAction } from "../../../host/useAction.ts";
import { t } from "../../../language/t.ts";
import { nameOfAgent } from "../../agents/agents.ts";
import { revealHidden } from "../../permissions/revealHidden.ts";
import { asOwner } from "../owner.ts";
import { useVaultRead } from "../useVaultRead.ts";
import { fieldName } from "../words.ts";

const { agent, profile, machine, firstVariable } = defineProps<{
  machine?: string;
  agent: string;
  profile: string;
  firstVariable: string;
}>();
const emit = defineEmits<{ close: [] }>();
const variable = ref(firstVariable);
const query = ref("");
const chosen = ref<string>();
const group = useId();

const planned = shallowRef<Output<"agents.launch">>();
const plan = useAction(
  async () => (planned.value = await host.call("agents.launch", { agent, profile, machine })),
);
void plan.run();

// Without the proof, which leaves out those that are user-only.
const found = useVaultRead(
  () => host.call("vault.list", { query: query.value, limit: 20 }),
  () => query.value,
);
const choices = computed(() =>
  (found.value?.resources ?? []).flatMap(({ id, label, kind, fields }) =>
    fields.map((field) => ({
      id: `${id}/${field}`,
      resource: id,
      field,
      name: `${label} · ${fieldName(kind, field)}`,
    })),
  ),
);

const approve = useAction(async () => {
  const choice = choices.value.find(({ id }) => id === chosen.value);
  if (!choice || !planned.value) return;
  const { resource, field } = choice;
  const input = {
    agent,
    profile,
    resource,
    field,
    variable: variable.value.trim(),
    launch: planned.value.launch,
  };
  if (!(await asOwner((proof) => host.call("vault.allowAgentKey", { proof, ...input })))) return;
  await host.call("agents.vaultKeys", { agent, profile, add: input.variable });
  emit("close");
});
</script>

<template>
  <BaseDialog :title="t('Add a key from the vault')" @close="$emit('close')">
    <form class="stack" @submit.prevent="approve.run()">
      <TextField
        v-model="variable"
        class="mono"
        :label="t('Variable that the agent reads')"
        required
        autofocus
      />
      <TextField v-model="query" type="search" :label="t('Search the vault')" />
      <div
        v-if="choices.length > 0"
        class="choices ruled"
        role="radiogroup"
        :aria-label="t('Value')"
      >
        <label v-for="{ id, name } in choices" :key="id" class="row">
          <input v-model="chosen" type="radio" :name="group" :value="id" required />
          <span class="grow">{{ name }}</span>
        </label>
      </div>
      <p v-else-if="found.value" class="muted small">{{ t("No resources found.") }}</p>
      <BaseNote v-if="planned" level="warning" class="launch">
        <p>{{ t("This program, and whoever can prompt it, will be able to read the value:") }}</p>
        <p>
          <code>{{ revealHidden(joinCommand(planned.command)) }}</code>
        </p>
        <p v-if="machine">{{ t("The secrets go to {machine}.", { machine }) }}</p>
        <p v-if="planned.variables.length > 0">
          {{ t("It is also given {names}.", { names: planned.variables.join(", ") }) }}
        </p>
        <p>
          {{
            t(
              "If the program or this profile changes, the key is withheld until you approve again.",
            )
          }}
        </p>
      </BaseNote>
      <LoadingNote v-else-if="plan.busy" />
      <ErrorNote :error="plan.error ?? found.error ?? approve.error" />
      <div>
        <BaseButton
          look="primary"
          type="submit"
          :busy="approve.busy"
          :disabled="!planned || choices.length === 0"
        >
          {{ t("Make it visible to {agent}", { agent: nameOfAgent(agent) }) }}
        </BaseButton>
      </div>
    </form>
  </BaseDialog>
</template>

<style scoped>
.choices {
  max-height: 12rem;
  overflow-y: auto;
}

.choices,
.launch {
  overflow-wrap: anywhere;
}
</style>
