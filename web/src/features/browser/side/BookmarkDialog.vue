<script setup lang="ts">
import { computed, reactive, useId } from "vue";
import type { Bookmark } from "#contracts/bookmarks.ts";
import FormDialog from "../../../base/FormDialog.vue";
import CheckField from "../../../base/CheckField.vue";
import TextField from "../../../base/TextField.vue";
import { host } from "../../../host/calls.ts";
import { useAction } from "../../../host/useAction.ts";
import { useFeed } from "../../../host/useFeed.ts";
import { t } from "../../../language/t.ts";

const { bookmark } = defineProps<{ bookmark: Partial<Bookmark> }>();
const emit = defineEmits<{ close: [] }>();

const { all } = useFeed("browsing.bookmarks");
const folders = computed(() => new Set(all.value.map(({ folder }) => folder)));
const list = useId();
const draft = reactive({ title: "", url: "", folder: "", pinned: false, ...bookmark });

const save = useAction(async () => {
  const same = all.value.find(({ url, folder }) => url === draft.url && folder === draft.folder);
  await host.call("browsing.bookmark", { id: same?.id, ...draft, position: undefined });
  emit("close");
});
</script>

<template>
  <FormDialog
    :title="t('Bookmark')"
    :verb="t('Save')"
    :action="save"
    @submit="save.run()"
    @close="$emit('close')"
  >
    <TextField v-model="draft.title" :label="t('Name')" autofocus />
    <TextField v-model="draft.url" :label="t('Address')" required />
    <TextField
      v-model="draft.folder"
      :label="t('Folder')"
      :help="t('Work/Shops is the folder Shops inside Work.')"
      :list
    />
    <datalist :id="list">
      <option v-for="folder in folders" :key="folder" :value="folder" />
    </datalist>
    <CheckField v-model="draft.pinned" :label="t('Pin under the address bar')" />
  </FormDialog>
</template>
