<script setup lang="ts">
import { File, Folder, FolderKey, FolderOpen, X } from "@lucide/vue";
import { computed, ref } from "vue";
import BaseButton from "../../base/BaseButton.vue";
import BaseDialog from "../../base/BaseDialog.vue";
import BaseNote from "../../base/BaseNote.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import TextField from "../../base/TextField.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { useFeed } from "../../host/useFeed.ts";
import { t } from "../../language/t.ts";
import { useCommand } from "../commands/command.ts";
import FolderDialog from "../projects/FolderDialog.vue";
import { usePane } from "../sessions/pane.ts";
import { machineCommands } from "./commands.ts";

defineProps<{ machine: string }>();

const pane = usePane();
const session = pane.session.id;
const feed = useFeed("hostFiles.grants", session);
const grants = computed(() => feed.get(session)?.grants ?? []);
const isOpen = ref(false);
const browsing = ref(false);
const typed = ref("");
useCommand(machineCommands.share, () => (isOpen.value = true));

const change = useAction(async (name: "grant" | "revoke", path: string) => {
  browsing.value = false;
  await host.call(`hostFiles.${name}`, { session, path });
  if (name === "grant") typed.value = "";
});
</script>

<template>
  <BaseButton
    v-if="grants.length"
    look="quiet"
    :icon="FolderKey"
    :label="t('Shared from this computer: {count}', { count: grants.length })"
    @click="isOpen = true"
  />
  <BaseDialog v-if="isOpen" :title="t('Share files of this computer')" wide @close="isOpen = false">
    <p class="muted small">
      {{
        t(
          "The agent runs on {machine}. Of this computer it can read only what you share here, and it can change nothing.",
          { machine },
        )
      }}
    </p>
    <BaseNote v-if="!pane.session.hostTools" level="warning">
      {{ t("Bosun’s tools are off in this session, so the agent cannot read these now.") }}
    </BaseNote>
    <ul v-if="grants.length" class="ruled">
      <li v-for="{ path, kind } in grants" :key="path" class="row">
        <component :is="kind === 'folder' ? Folder : File" class="muted" aria-hidden="true" />
        <code class="path grow">{{ path }}</code>
        <BaseButton
          look="quiet"
          :icon="X"
          :label="t('Stop sharing {path}', { path })"
          @click="change.run('revoke', path)"
        />
      </li>
    </ul>
    <form class="row wrap" @submit.prevent="change.run('grant', typed.trim())">
      <TextField v-model="typed" class="mono" :label="t('File or folder')" required autofocus />
      <BaseButton :icon="FolderOpen" @click="browsing = true">{{ t("Browse…") }}</BaseButton>
      <BaseButton look="primary" type="submit" :busy="change.busy">{{ t("Share") }}</BaseButton>
    </form>
    <ErrorNote :error="change.error ?? feed.error.value" />
  </BaseDialog>
  <FolderDialog
    v-if="browsing"
    :start="undefined"
    @choose="change.run('grant', $event)"
    @close="browsing = false"
  />
</template>

<style scoped>
form {
  align-items: end;
}

.path {
  overflow-wrap: anywhere;
}
</style>
