<script setup lang="ts">
import { computed } from "vue";
import type { Profile } from "#contracts/agents.ts";
import type { Input } from "#contracts/index.ts";
import { toastError } from "../../base/toasts.ts";
import { joinCommand, splitCommand } from "../../format/commandLine.ts";
import { host } from "../../host/calls.ts";
import { t } from "../../language/t.ts";
import AgentVaultKeys from "../vault/agent-keys/AgentVaultKeys.vue";
import EntryList from "./EntryList.vue";

const { agent, profile, machine } = defineProps<{
  agent: string;
  profile: Profile;
  machine?: string;
}>();

const keyCommands = computed(() =>
  Object.entries(profile.keyCommands).map(([name, words]) => ({ name, value: joinCommand(words) })),
);

function save(change: Omit<Input<"agents.saveProfile">, "agent" | "profile">): Promise<unknown> {
  return host.call("agents.saveProfile", { agent, profile: profile.name, machine, ...change });
}

function saveInherit({ target }: Event): void {
  const box = target as HTMLInputElement;
  save({ inherit: box.checked }).catch((error: unknown) => {
    box.checked = profile.inherit;
    toastError(error);
  });
}
</script>

<template>
  <div class="ruled">
    <EntryList
      :title="t('Variables')"
      :description="t('Values are never shown again. Add a name again to change its value.')"
      :add-label="t('Add variable')"
      :name-field="{ label: t('Variable name'), placeholder: 'NAME' }"
      :value-field="{
        label: t('Variable value'),
        placeholder: t('Value'),
        type: 'password',
        autocomplete: 'new-password',
      }"
      :entries="profile.variables.map((name) => ({ name, value: '••••••••' }))"
      :add="(name, value) => save({ variables: { [name]: value } })"
      :remove="(name) => save({ variables: { [name]: null } })"
    />
    <EntryList
      :title="t('Key commands')"
      :description="
        t('What the command prints becomes the variable’s value, so the key is never stored.')
      "
      :add-label="t('Add key command')"
      :name-field="{ label: t('Variable to set'), placeholder: 'API_KEY' }"
      :value-field="{ label: t('Command that prints the key'), placeholder: 'pass show work/key' }"
      :entries="keyCommands"
      :add="(name, line) => save({ keyCommands: { [name]: splitCommand(line) } })"
      :remove="(name) => save({ keyCommands: { [name]: null } })"
    />
    <AgentVaultKeys :machine :agent :profile="profile.name" />
    <EntryList
      :title="t('.env files')"
      :description="t('Read each time the agent starts.')"
      :add-label="t('Add .env file')"
      :name-field="{ label: t('Path of a .env file'), placeholder: '~/keys/work.env' }"
      :entries="profile.envFiles.map((name) => ({ name }))"
      :add="(path) => save({ envFiles: [...new Set([...profile.envFiles, path])] })"
      :remove="(path) => save({ envFiles: profile.envFiles.filter((other) => other !== path) })"
    />
    <label class="row">
      <input type="checkbox" :checked="profile.inherit" @change="saveInherit" />
      {{ t("Inherit the environment of my login shell") }}
    </label>
  </div>
</template>
