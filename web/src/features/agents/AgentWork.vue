<script setup lang="ts">
import { X } from "@lucide/vue";
import type { Agent } from "#contracts/agents.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseSpinner from "../../base/BaseSpinner.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import HintText from "../../base/HintText.vue";
import { toastError } from "../../base/toasts.ts";
import { host } from "../../host/calls.ts";
import { t } from "../../language/t.ts";

const { agent } = defineProps<{ agent: Agent; work: NonNullable<Agent["work"]> }>();

/** Stops work that runs, and dismisses work that failed. */
function cancel(): void {
  host.call("agents.cancel", { agent: agent.id, machine: agent.machine }).catch(toastError);
}
</script>

<template>
  <div class="row">
    <ErrorNote v-if="work.state === 'failed'" class="grow" :error="work" />
    <p v-else class="grow row muted small" role="status">
      <BaseSpinner /><HintText :text="work.message" />
    </p>
    <BaseButton look="quiet" :icon="X" @click="cancel">
      {{ work.state === "failed" ? t("Dismiss") : t("Cancel") }}
    </BaseButton>
  </div>
</template>
