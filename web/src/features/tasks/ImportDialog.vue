<script setup lang="ts">
import { Upload } from "@lucide/vue";
import { useFileDialog } from "@vueuse/core";
import { ref } from "vue";
import { useRouter } from "vue-router";
import { decodeFile } from "#client/files.ts";
import { taskLimits } from "#contracts/task-limits.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseDialog from "../../base/BaseDialog.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import TextField from "../../base/TextField.vue";
import { toastNotice } from "../../base/toasts.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import TextArea from "../composer/TextArea.vue";
import FolderPicker from "../projects/FolderPicker.vue";
import { useSessions } from "../sessions/sessions.ts";

defineEmits<{ close: [] }>();
const router = useRouter();
const cwd = ref(useSessions().folders[0]);
const text = ref("");
const project = ref("");

const read = useAction(async (file: File) => {
  if (file.size > taskLimits.file) throw new Error(t("A file of tasks can have 16 MiB."));
  text.value = decodeFile(new Uint8Array(await file.arrayBuffer()));
});
const picker = useFileDialog({ accept: ".json,application/json", multiple: false, reset: true });
picker.onChange((files) => files?.[0] && read.run(files[0]));

const add = useAction(async () => {
  const order = { text: text.value, cwd: cwd.value ?? "", project: project.value || undefined };
  const { length: count } = (await host.call("tasks.import", order)).tasks;
  toastNotice(t("{count} task imported, paused|{count} tasks imported, paused", { count }));
  await router.replace({ query: { show: "paused" } });
});
</script>

<template>
  <BaseDialog :title="t('Import tasks')" @close="$emit('close')">
    <p class="muted small">{{ t("They arrive paused, so that you can read each one first.") }}</p>
    <div class="row wrap">
      <BaseButton :icon="Upload" @click="picker.open()">{{ t("Choose a file…") }}</BaseButton>
      <FolderPicker :value="cwd" @pick="cwd = $event" />
    </div>
    <TextArea v-model="text" :label="t('Or paste what was exported')" class="mono" />
    <TextField
      v-if="project || add.error?.hint?.includes('--project')"
      v-model="project"
      :label="t('Only the tasks of this project')"
    />
    <ErrorNote :error="read.error ?? add.error" />
    <div class="row">
      <BaseButton look="primary" :busy="add.busy" :disabled="!text.trim() || !cwd" @click="add.run">
        {{ t("Import") }}
      </BaseButton>
      <span v-if="!cwd" class="muted small">{{ t("Choose a folder first.") }}</span>
    </div>
  </BaseDialog>
</template>
