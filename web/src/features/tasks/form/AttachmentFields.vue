<script setup lang="ts">
import { Paperclip, X } from "@lucide/vue";
import { useFileDialog } from "@vueuse/core";
import { reactive } from "vue";
import { limits } from "#contracts/limits.ts";
import BaseButton from "../../../base/BaseButton.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import { host } from "../../../host/calls.ts";
import { useAction } from "../../../host/useAction.ts";
import { t } from "../../../language/t.ts";

const { firstNames } = defineProps<{ firstNames: string[] }>();
const ids = defineModel<string[]>({ required: true });
const names = reactive(new Map(ids.value.map((id, index) => [id, firstNames[index] ?? id])));

const upload = useAction(async (files: File[]) => {
  for (const file of files) {
    const { name, type, size } = file;
    if (size > limits.attachment)
      throw new Error(
        t("It is over {size} MiB. Name its path in the prompt.", {
          size: limits.attachment / 2 ** 20,
        }),
      );
    const { id } = await host.upload("attachments.upload", { name, type, size }, file);
    names.set(id, name);
    ids.value = [...ids.value, id];
  }
});
const picker = useFileDialog({ reset: true });
picker.onChange((files) => upload.run([...(files ?? [])]));
</script>

<template>
  <div class="row wrap">
    <BaseButton look="quiet" :icon="Paperclip" :busy="upload.busy" @click="picker.open()">
      {{ t("Attach files") }}
    </BaseButton>
    <BaseButton
      v-for="id in ids"
      :key="id"
      :icon="X"
      :label="t('Remove {name}', { name: names.get(id) ?? id })"
      @click="ids = ids.filter((each) => each !== id)"
    >
      <span class="truncate">{{ names.get(id) }}</span>
    </BaseButton>
  </div>
  <ErrorNote :error="upload.error" />
</template>
