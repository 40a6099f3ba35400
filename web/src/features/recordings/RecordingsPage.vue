<script setup lang="ts">
import { Upload } from "@lucide/vue";
import { useFileDialog } from "@vueuse/core";
import { useRouter } from "vue-router";
import { decodeFile } from "#client/files.ts";
import BaseButton from "../../base/BaseButton.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import PageSection from "../../base/PageSection.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import PageBody from "../shell/PageBody.vue";
import PageHeader from "../shell/PageHeader.vue";
import AttemptList from "./AttemptList.vue";
import TaughtList from "./TaughtList.vue";

const router = useRouter();
const bring = useAction(async (file: File) => {
  const text = decodeFile(new Uint8Array(await file.arrayBuffer()));
  const { id } = await host.call("taught.import", { text });
  await router.push(`/recordings/taught/${id}`);
});
const picker = useFileDialog({ accept: ".json", multiple: false, reset: true });
picker.onChange((files) => files?.[0] && bring.run(files[0]));
</script>

<template>
  <PageHeader :title="t('Browser recordings')">
    <h1 class="truncate">{{ t("Browser recordings") }}</h1>
  </PageHeader>
  <PageBody>
    <PageSection :title="t('Taught workflows')">
      <template #actions>
        <BaseButton :icon="Upload" :busy="bring.busy" @click="picker.open()">
          {{ t("Import") }}
        </BaseButton>
      </template>
      <ErrorNote :error="bring.error" />
      <TaughtList />
    </PageSection>
    <PageSection :title="t('Recorded attempts')"><AttemptList /></PageSection>
  </PageBody>
</template>
