<script setup lang="ts">
import { useFileDialog } from "@vueuse/core";
import { computed, ref, shallowRef, watch } from "vue";
import { decodeFile } from "#client/files.ts";
import type { Attempt, Comparison } from "#contracts/attempts.ts";
import { describeStep } from "#contracts/step-wording.ts";
import BaseBadge from "../../base/BaseBadge.vue";
import BaseButton from "../../base/BaseButton.vue";
import BaseNote from "../../base/BaseNote.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import PageSection from "../../base/PageSection.vue";
import SelectField from "../../base/SelectField.vue";
import { formatMoment } from "../../format/time.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import { nameOfAttempt } from "./wording.ts";

const { candidate, others } = defineProps<{ candidate: string; others: Attempt[] }>();
const chosen = ref("");
const result = shallowRef<Comparison>();
const choices = computed(() =>
  others.map(({ id, name, startedAt }) => ({
    value: id,
    name: `${nameOfAttempt({ name })} · ${formatMoment(startedAt)}`,
  })),
);
const figures = {
  steps: () => t("Steps taken"),
  failed: () => t("Steps not done"),
  errors: () => t("Errors in the console"),
  milliseconds: () => t("Milliseconds in steps"),
};

const compare = useAction(async (given: string | File) => {
  result.value = undefined;
  const baseline =
    typeof given === "string"
      ? given
      : { file: decodeFile(new Uint8Array(await given.arrayBuffer())) };
  result.value = await host.call("attempts.compare", { baseline, candidate });
});
watch(chosen, (id) => compare.run(id));
const picker = useFileDialog({ accept: ".json", multiple: false, reset: true });
picker.onChange((files) => files?.[0] && compare.run(files[0]));
</script>

<template>
  <PageSection :title="t('Compare with a baseline')">
    <template #actions>
      <BaseButton @click="picker.open()">{{ t("Choose a file…") }}</BaseButton>
    </template>
    <div v-if="choices.length > 0" class="row">
      <SelectField v-model="chosen" :label="t('Baseline attempt')" :choices />
    </div>
    <ErrorNote :error="compare.error" />
    <div v-if="result" class="stack small result" role="status">
      <p>
        <BaseBadge :tone="result.passed ? 'success' : 'danger'">
          {{ result.passed ? t("The comparison passed") : t("The comparison failed") }}
        </BaseBadge>
      </p>
      <BaseNote v-for="reason in result.reasons" :key="reason" level="warning">{{
        reason
      }}</BaseNote>
      <p v-for="(name, key) in figures" :key>
        <span class="muted">{{ name() }}:</span>
        {{ result.baseline[key] }} → {{ result.candidate[key] }}
      </p>
      <p v-for="({ only, step }, index) in result.differences" :key="index" class="mono">
        {{ only === "baseline" ? "−" : "+" }} {{ describeStep(step) }}
      </p>
    </div>
  </PageSection>
</template>

<style scoped>
.result {
  gap: 0.375rem;
  overflow-wrap: anywhere;
}
</style>
