<script setup lang="ts">
import { computedAsync } from "@vueuse/core";
import { computed, ref } from "vue";
import BasePicker from "../../../base/BasePicker.vue";
import ConfirmButton from "../../../base/ConfirmButton.vue";
import LoadingNote from "../../../base/LoadingNote.vue";
import TextField from "../../../base/TextField.vue";
import { formatMoment } from "../../../format/time.ts";
import { t } from "../../../language/t.ts";
import SegmentedChoice from "../../settings/SegmentedChoice.vue";
import { ask } from "../browsing.ts";
import LinkLine from "./LinkLine.vue";

const limit = 200;

/** `shown` changes with the page in view, which adds to the history. */
const props = defineProps<{ shown: string }>();
defineEmits<{ visit: [url: string] }>();

const scope = ref<"user" | "agent">("user");
const text = ref("");
const days = ref("0");
const clearings = ref(0);
const scopes = computed(() => [
  { value: "user" as const, name: t("Yours") },
  { value: "agent" as const, name: t("Agents") },
]);
const spans = computed(() => [
  { value: "0", name: t("Any time") },
  ...[1, 7, 30].map((count) => ({
    value: String(count),
    name: t("The last day|The last {count} days", { count }),
  })),
]);

const visits = computedAsync(async () => {
  void [props.shown, clearings.value];
  const since = days.value === "0" ? 0 : Date.now() - Number(days.value) * 86_400_000;
  return (
    (await ask("browsing.history", { scope: scope.value, text: text.value, since, limit })) ?? []
  );
});

async function clear(): Promise<void> {
  await ask("browsing.clearHistory", { scope: scope.value });
  clearings.value++;
}
</script>

<template>
  <div class="row wrap">
    <SegmentedChoice v-model="scope" :label="t('Whose history')" :choices="scopes" />
    <BasePicker :label="t('When')" :value="days" :choices="spans" @pick="days = $event" />
  </div>
  <div class="row wrap">
    <TextField
      v-model="text"
      :label="t('Search the history')"
      :placeholder="t('Search the history')"
      hide-label
    />
    <ConfirmButton :key="scope" :label="t('Clear all')" @confirm="clear" />
  </div>
  <LoadingNote v-if="!visits" />
  <ul v-else-if="visits.length > 0" class="ruled">
    <LinkLine
      v-for="({ at, title, url }, index) in visits"
      :key="index"
      :title="title || url"
      :detail="`${formatMoment(at)} · ${url}`"
      @visit="$emit('visit', url)"
    />
  </ul>
  <p v-else class="muted">{{ t("No entries") }}</p>
  <p v-if="visits?.length === limit" class="muted">{{ t("There are more. Narrow the search.") }}</p>
</template>
