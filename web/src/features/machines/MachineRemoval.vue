<script setup lang="ts">
import { Eraser, Trash2 } from "@lucide/vue";
import { ref } from "vue";
import { useRouter } from "vue-router";
import BaseButton from "../../base/BaseButton.vue";
import CheckField from "../../base/CheckField.vue";
import ConfirmDialog from "../../base/ConfirmDialog.vue";
import PageSection from "../../base/PageSection.vue";
import { toastNotice } from "../../base/toasts.ts";
import { host } from "../../host/calls.ts";
import { t } from "../../language/t.ts";

const { machine } = defineProps<{ machine: string }>();

const router = useRouter();
const asking = ref<"files" | "machine">();
const force = ref(false);

async function clear(): Promise<void> {
  const { folder } = await host.call("links.clear", { machine, force: force.value });
  toastNotice(t("Removed {folder} from {machine}", { folder, machine }));
}

async function forget(): Promise<void> {
  await host.call("machines.remove", { machine });
  await router.replace({ name: "machines" });
}
</script>

<template>
  <PageSection
    :title="t('Remove')"
    :description="t('Your projects on that machine are never touched.')"
  >
    <template #actions>
      <BaseButton :icon="Eraser" @click="asking = 'files'">{{
        t("Remove Bosun’s files…")
      }}</BaseButton>
      <BaseButton :icon="Trash2" @click="asking = 'machine'">{{ t("Forget machine…") }}</BaseButton>
    </template>
    <ConfirmDialog
      v-if="asking === 'files'"
      :title="t('Remove Bosun’s files from {machine}?', { machine })"
      :action="t('Remove the files')"
      :work="clear"
      @close="asking = undefined"
    >
      {{
        t(
          "This deletes the agents that Bosun installed there, and the checkpoints, so its sessions can no longer be rewound. Bosun’s own programs come back at the next connection.",
        )
      }}
      <template #more>
        <CheckField v-model="force" :label="t('End the agents and terminals that run there')" />
      </template>
    </ConfirmDialog>
    <ConfirmDialog
      v-else-if="asking === 'machine'"
      :title="t('Forget {machine}?', { machine })"
      :action="t('Forget it')"
      :work="forget"
      @close="asking = undefined"
    >
      {{
        t(
          "Its sessions keep their history, but cannot go on until you add it again under the same name. Bosun’s files stay there unless you remove them first.",
        )
      }}
    </ConfirmDialog>
  </PageSection>
</template>
