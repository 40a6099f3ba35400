<script setup lang="ts">
import { computed } from "vue";
import type { Input } from "#contracts/index.ts";
import CheckField from "../../base/CheckField.vue";
import { t } from "../../language/t.ts";

defineProps<{ type: "run" | "call" | "fill" }>();
const covers = {
  run: t("Only this very command, while the checked files stay the same."),
  call: t("Only this method, path and headers, with any query and body."),
  fill: t("Only these fields, on this site."),
};
const grant = defineModel<Input<"secrets.approve">["grant"]>();

const wanted = computed({
  get: () => grant.value !== undefined,
  set: (on) => (grant.value = on ? { scope: "session", minutes: 60 } : undefined),
});
</script>

<template>
  <CheckField
    v-model="wanted"
    :label="t('Also allow this again without asking')"
    :help="covers[type]"
  />
  <div v-if="grant" class="row wrap">
    <select v-model="grant.scope" :aria-label="t('Who may use the grant')">
      <option value="session">{{ t("In this session") }}</option>
      <option value="project">{{ t("In this project") }}</option>
    </select>
    <select v-model="grant.minutes" :aria-label="t('How long the grant lasts')">
      <option :value="60">{{ t("For an hour") }}</option>
      <option :value="24 * 60">{{ t("For a day") }}</option>
      <option :value="7 * 24 * 60">{{ t("For a week") }}</option>
      <option :value="30 * 24 * 60">{{ t("For 30 days") }}</option>
    </select>
  </div>
</template>

<style scoped>
select {
  height: 2rem;
  padding-inline: 0.5rem;
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
  background: var(--page);
  color: inherit;
  font: inherit;
}
</style>
