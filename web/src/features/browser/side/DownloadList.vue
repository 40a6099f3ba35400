<script setup lang="ts">
import { Download as DownloadIcon, X } from "@lucide/vue";
import type { Download } from "#contracts/browsing.ts";
import BaseBadge from "../../../base/BaseBadge.vue";
import BaseButton from "../../../base/BaseButton.vue";
import LoadingNote from "../../../base/LoadingNote.vue";
import { toastError } from "../../../base/toasts.ts";
import { host } from "../../../host/calls.ts";
import { useFeed } from "../../../host/useFeed.ts";
import { t } from "../../../language/t.ts";
import { formatSize } from "../../inspection/assets.ts";
import { saveFile } from "../../inspection/saveFile.ts";
import { ask } from "../browsing.ts";

const { all, loaded } = useFeed("browsing.downloads");
const states = {
  queued: () => t("Queued"),
  running: () => t("Running"),
  done: () => t("Done"),
  failed: () => t("Failed"),
  cancelled: () => t("Cancelled"),
};
const isOpen = ({ state }: Download): boolean => state === "queued" || state === "running";
const fetchFile = ({ id, name }: Download): unknown =>
  host.readBytes("browsing.file", { id }).then((bytes) => saveFile(name, bytes), toastError);
</script>

<template>
  <LoadingNote v-if="!loaded" />
  <ul v-else-if="all.length > 0" class="ruled">
    <li v-for="row in all.toReversed()" :key="row.id">
      <div class="row">
        <span class="grow">{{ row.name }}</span>
        <BaseBadge :tone="row.state === 'failed' ? 'danger' : undefined">{{
          states[row.state]()
        }}</BaseBadge>
        <BaseButton
          v-if="row.path"
          look="quiet"
          :icon="DownloadIcon"
          :label="t('Save to this device')"
          @click="fetchFile(row)"
        />
        <BaseButton
          look="quiet"
          :icon="X"
          :label="isOpen(row) ? t('Cancel') : t('Remove from the list')"
          @click="ask('browsing.dropDownload', { id: row.id })"
        />
      </div>
      <progress
        v-if="isOpen(row) && row.total"
        :value="row.bytes"
        :max="row.total"
        :aria-label="row.name"
      />
      <p class="muted">
        {{ [formatSize(row.bytes), row.path, row.note].filter(Boolean).join(" · ") }}
      </p>
    </li>
  </ul>
  <p v-else class="muted">{{ t("What you download or save from a page is listed here.") }}</p>
</template>
