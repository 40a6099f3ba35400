<script setup lang="ts">
import BaseButton from "../../base/BaseButton.vue";
import BaseNote from "../../base/BaseNote.vue";
import { t } from "../../language/t.ts";
import type { Document } from "./useDocument.ts";

defineProps<{ file: Document }>();
</script>

<template>
  <BaseNote level="warning" role="alert">
    <div class="stack">
      <p v-if="!file.disk">{{ t("This file was deleted while you were editing it.") }}</p>
      <p v-else>
        {{ t("This file changed on disk while you were editing it.") }}
        <template v-if="file.disk.text !== undefined">
          {{
            t(
              "Red lines are only on disk, and green lines only in your text. Take what you want from the disk, then save.",
            )
          }}
        </template>
      </p>
      <div class="row wrap">
        <BaseButton :busy="file.saving" @click="file.save(true)">
          {{ file.disk ? t("Save over the file on disk") : t("Save it again") }}
        </BaseButton>
        <BaseButton @click="file.discard">{{ t("Discard my changes") }}</BaseButton>
      </div>
    </div>
  </BaseNote>
</template>
