<script setup lang="ts">
import { ref } from "vue";
import type { ViewTab } from "#contracts/browsing.ts";
import BaseButton from "../../../base/BaseButton.vue";
import TextField from "../../../base/TextField.vue";
import { t } from "../../../language/t.ts";
import { ask } from "../browsing.ts";

// Not modal, so that a page that asks without end can still be closed.
const { tab, dialog } = defineProps<{ tab: ViewTab; dialog: NonNullable<ViewTab["dialog"]> }>();
const text = ref(dialog.text);
const answer = (accept: boolean): unknown =>
  ask("browsing.answer", { tab: tab.id, accept, text: text.value });
</script>

<template>
  <form class="modal-surface stack" role="alert" @submit.prevent="answer(true)">
    <p class="muted small">{{ t("The page says") }}</p>
    <p class="message">
      {{
        dialog.type === "beforeunload" ? t("Leave the page? Changes may be lost.") : dialog.message
      }}
    </p>
    <TextField
      v-if="dialog.type === 'prompt'"
      v-model="text"
      :label="t('Your answer')"
      hide-label
    />
    <div class="row">
      <BaseButton look="primary" type="submit">{{ t("OK") }}</BaseButton>
      <BaseButton v-if="dialog.type !== 'alert'" @click="answer(false)">{{
        t("Cancel")
      }}</BaseButton>
    </div>
  </form>
</template>

<style scoped>
form {
  position: absolute;
  inset: 1rem 1rem auto;
  max-width: 28rem;
  max-height: calc(100% - 2rem);
  margin-inline: auto;
  padding: 1rem;
  overflow-y: auto;
}

.message {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>
