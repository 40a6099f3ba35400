<script setup lang="ts">
import { ref } from "vue";
import type { PageQuestion } from "#contracts/browser-view.ts";
import BaseButton from "../../../base/BaseButton.vue";
import BaseDialog from "../../../base/BaseDialog.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import TextField from "../../../base/TextField.vue";
import { host } from "../../../host/calls.ts";
import { useAction } from "../../../host/useAction.ts";
import { t } from "../../../language/t.ts";
import FileButton from "../../vault/FileButton.vue";
import type { Send } from "./useView.ts";

const { question, tab, send } = defineProps<{ question: PageQuestion; tab: string; send: Send }>();
const emit = defineEmits<{ close: [] }>();
const value = ref(question.kind === "value" ? question.value : "");
const chosen = ref(question.kind === "list" ? question.chosen : 0);

function choose(): void {
  send({ type: "choose", choice: question.kind === "list" ? chosen.value : value.value });
  emit("close");
}

const upload = useAction(async (chosenFiles: File[]) => {
  const uploads = chosenFiles.map((file) =>
    host.upload("browsing.upload", { tab, name: file.name }, file),
  );
  send({ type: "files", files: (await Promise.all(uploads)).map(({ file }) => file) });
  emit("close");
});
</script>

<template>
  <BaseDialog
    :title="question.kind === 'files' ? t('The page asks for files') : t('Choose a value')"
    @close="$emit('close')"
  >
    <template v-if="question.kind === 'files'">
      <div>
        <FileButton
          look="primary"
          autofocus
          :multiple="question.multiple"
          :busy="upload.busy"
          @pick="upload.run"
        >
          {{ question.multiple ? t("Choose files") : t("Choose a file") }}
        </FileButton>
      </div>
      <ErrorNote :error="upload.error" />
    </template>
    <form v-else class="stack" @submit.prevent="choose">
      <select
        v-if="question.kind === 'list'"
        v-model="chosen"
        autofocus
        :size="Math.min(Math.max(question.options.length, 2), 12)"
        :aria-label="t('Choose a value')"
        @keydown.enter.prevent="choose"
        @dblclick="choose"
      >
        <option
          v-for="{ label, index, disabled } in question.options"
          :key="index"
          :value="index"
          :disabled
        >
          {{ label }}
        </option>
      </select>
      <TextField
        v-else
        v-model="value"
        :type="question.type"
        :label="t('Choose a value')"
        hide-label
        autofocus
      />
      <div>
        <BaseButton look="primary" type="submit">{{ t("Choose") }}</BaseButton>
      </div>
    </form>
  </BaseDialog>
</template>

<style scoped>
select {
  border: var(--hairline);
  border-radius: var(--radius-small);
  font: inherit;
}

option {
  padding: 0.25rem 0.5rem;
}
</style>
