<script setup lang="ts">
import { ref } from "vue";
import FormDialog from "../../../base/FormDialog.vue";
import TextField from "../../../base/TextField.vue";
import { host } from "../../../host/calls.ts";
import { useAction } from "../../../host/useAction.ts";
import { t } from "../../../language/t.ts";

const { folder } = defineProps<{ folder: string }>();
const emit = defineEmits<{ close: [] }>();
const to = ref(folder);

const rename = useAction(async () => {
  await host.call("browsing.renameFolder", { folder, to: to.value });
  emit("close");
});
</script>

<template>
  <FormDialog
    :title="t('Rename the folder')"
    :verb="t('Rename')"
    :action="rename"
    @submit="rename.run()"
    @close="$emit('close')"
  >
    <TextField
      v-model="to"
      :label="t('Name')"
      :help="
        t('Folders inside it move along. If a folder has that name already, the two are merged.')
      "
      autofocus
      required
    />
  </FormDialog>
</template>
