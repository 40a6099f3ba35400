<script setup lang="ts">
import BaseNote from "../../base/BaseNote.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import { t } from "../../language/t.ts";
import ConflictNote from "./ConflictNote.vue";
import { storageFailed } from "./drafts.ts";
import type { Document } from "./useDocument.ts";

defineProps<{ file: Document }>();
</script>

<template>
  <ConflictNote v-if="file.conflict" :file />
  <ErrorNote :error="file.error" />
  <BaseNote v-if="file.unsaved && storageFailed" level="warning">
    {{ t("This browser cannot keep unsaved text. Save before you leave the page.") }}
  </BaseNote>
</template>
