<script setup lang="ts">
import { FileCode, Plus, X } from "@lucide/vue";
import { ref } from "vue";
import type { Mount } from "#contracts/machines.ts";
import BaseButton from "../../base/BaseButton.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import TextField from "../../base/TextField.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import FolderDialog from "../projects/FolderDialog.vue";
import { useStart } from "./start.ts";
import { type Draft, draftOf } from "./draft.ts";

const { draft } = defineProps<{ draft: Draft }>();
const emit = defineEmits<{ change: [Partial<Draft>] }>();

const startOn = useStart();
const browsing = ref(false);
const read = useAction(async (path: string) => {
  browsing.value = false;
  const { command, cwd, mounts, folder } = draftOf(
    await host.call("machines.readDevcontainer", { path }),
  );
  emit("change", { command, cwd, mounts, folder });
});

function changeMount(index: number, change: Partial<Mount>): void {
  emit("change", { mounts: draft.mounts.with(index, { ...draft.mounts[index]!, ...change }) });
}
</script>

<template>
  <TextField
    :model-value="draft.command"
    class="mono"
    :label="t('Command that enters it')"
    placeholder="docker exec -i my-container"
    :help="
      t(
        'Any command that runs a program in there and passes its input on, as those of docker, podman and kubectl do with “exec -i”.',
      )
    "
    translate="no"
    required
    @update:model-value="emit('change', { command: $event })"
  />
  <div v-for="(mount, index) in draft.mounts" :key="index" class="mount row wrap">
    <TextField
      :model-value="mount.host"
      class="mono"
      :label="t('Folder on this computer')"
      required
      @update:model-value="changeMount(index, { host: $event })"
    />
    <TextField
      :model-value="mount.machine"
      class="mono"
      :label="t('Where it is in there')"
      required
      @update:model-value="changeMount(index, { machine: $event })"
    />
    <BaseButton
      look="quiet"
      :icon="X"
      :label="t('Remove this mounted folder')"
      @click="emit('change', { mounts: draft.mounts.toSpliced(index, 1) })"
    />
  </div>
  <div class="row wrap">
    <BaseButton :icon="FileCode" :busy="read.busy" @click="browsing = true">
      {{ t("Fill in from devcontainer.json…") }}
    </BaseButton>
    <BaseButton
      look="quiet"
      :icon="Plus"
      @click="emit('change', { mounts: [...draft.mounts, { host: '', machine: '' }] })"
    >
      {{ t("Add a mounted folder") }}
    </BaseButton>
  </div>
  <ErrorNote :error="read.error" />
  <Teleport to="body">
    <FolderDialog
      v-if="browsing"
      :start="startOn(undefined)"
      @choose="read.run"
      @close="browsing = false"
    />
  </Teleport>
</template>

<style scoped>
.mount {
  align-items: end;
}
</style>
