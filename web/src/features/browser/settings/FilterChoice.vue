<script setup lang="ts">
import { computed } from "vue";
import { t } from "../../../language/t.ts";
import SegmentedChoice from "../../settings/SegmentedChoice.vue";
import SettingRow from "../../settings/SettingRow.vue";
import { ask, useBrowsing } from "../browsing.ts";

const browsing = useBrowsing();
const choices = computed(() => [
  { value: "balanced" as const, name: t("Balanced") },
  { value: "strict" as const, name: t("Strict") },
  { value: "off" as const, name: t("Off") },
]);
</script>

<template>
  <SettingRow
    v-if="browsing.state"
    :title="t('Ad filter')"
    :description="t('Strict blocks trackers too, which can break a site.')"
  >
    <SegmentedChoice
      :model-value="browsing.state.settings.filter"
      :label="t('Ad filter')"
      :choices
      @update:model-value="ask('browsing.configure', { filter: $event })"
    />
  </SettingRow>
</template>
