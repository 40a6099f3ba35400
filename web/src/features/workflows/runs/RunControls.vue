<script setup lang="ts">
import { Ban, Pause, Play, RotateCcw } from "@lucide/vue";
import { computed } from "vue";
import type { WorkflowRun } from "#contracts/workflows.ts";
import BaseButton from "../../../base/BaseButton.vue";
import { host } from "../../../host/calls.ts";
import { t } from "../../../language/t.ts";
import { runCommand, useCommand } from "../../commands/command.ts";
import { workflowCommands } from "../commands.ts";

const { run } = defineProps<{ run: WorkflowRun }>();

const controls = [
  { act: "pause", icon: Pause, name: () => t("Pause"), when: ["running", "waiting"] },
  { act: "continue", icon: Play, name: () => t("Continue"), when: ["paused"] },
  { act: "retry", icon: RotateCcw, name: () => t("Retry"), when: ["failed", "cancelled"] },
  { act: "cancel", icon: Ban, name: () => t("Cancel"), when: ["running", "waiting", "paused"] },
] as const;
const offered = computed(() =>
  controls.filter(({ when }) => when.some((each) => each === run.status)),
);

for (const control of controls)
  useCommand(
    workflowCommands[control.act],
    () => host.call(`workflows.${control.act}`, { run: run.id }),
    () => offered.value.includes(control),
  );
</script>

<template>
  <BaseButton
    v-for="{ act, icon, name } in offered"
    :key="act"
    :look="act === 'continue' || act === 'retry' ? 'primary' : 'plain'"
    :icon
    :label="workflowCommands[act].title()"
    @click="runCommand(workflowCommands[act].id)"
  >
    <span class="name">{{ name() }}</span>
  </BaseButton>
</template>

<style scoped>
@media (max-width: 40rem) {
  .name {
    display: none;
  }
}
</style>
