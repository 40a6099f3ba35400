<script setup lang="ts">
import { GitFork, RotateCcw, X } from "@lucide/vue";
import { computed, ref } from "vue";
import { type Workflow, type WorkflowStep, kindOf } from "#contracts/workflow-format.ts";
import type { RunStep, WorkflowRun } from "#contracts/workflows.ts";
import BaseButton from "../../../base/BaseButton.vue";
import BaseNote from "../../../base/BaseNote.vue";
import CheckField from "../../../base/CheckField.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import { joinCommand } from "../../../format/commandLine.ts";
import { host } from "../../../host/calls.ts";
import { useAction } from "../../../host/useAction.ts";
import { t } from "../../../language/t.ts";
import { stepKinds } from "../kinds.ts";
import AttemptDetails from "./AttemptDetails.vue";
import DeriveDialog from "./DeriveDialog.vue";
import StatusBadge from "./StatusBadge.vue";

const { run, step, state } = defineProps<{
  run: WorkflowRun;
  workflow: Workflow;
  step: WorkflowStep;
  state?: RunStep;
}>();
defineEmits<{ close: [] }>();

const kind = computed(() => kindOf(step));
const attempts = computed(() => state?.attempts.toReversed() ?? []);
const canRetry = computed(() =>
  state?.status === "failed"
    ? !step.allowFailure
    : ["cancelled", "interrupted"].includes(state?.status ?? ""),
);
const deriving = ref(false);
const keepFiles = ref(false);
const retry = useAction(() =>
  host.call("workflows.retry", { run: run.id, step: step.id, keepFiles: keepFiles.value }),
);
</script>

<template>
  <section class="stack" :aria-label="t('Step {step}', { step: step.id })">
    <div class="row">
      <component :is="stepKinds[kind].icon" class="muted" aria-hidden="true" />
      <h2 class="truncate">{{ step.id }}</h2>
      <StatusBadge :status="state?.status ?? 'pending'" />
      <span class="grow" />
      <BaseButton look="quiet" :icon="X" :label="t('Close')" @click="$emit('close')" />
    </div>
    <BaseNote v-if="state?.note">{{ state.note }}</BaseNote>
    <div class="row wrap">
      <BaseButton v-if="canRetry" :icon="RotateCcw" :busy="retry.busy" @click="retry.run()">
        {{ t("Retry this step") }}
      </BaseButton>
      <BaseButton :icon="GitFork" @click="deriving = true">{{ t("Derive a run…") }}</BaseButton>
    </div>
    <CheckField
      v-if="canRetry && attempts[0]?.changed"
      v-model="keepFiles"
      :label="t('Start from the files that the last attempt left')"
    />
    <ErrorNote :error="retry.error" />
    <div class="ruled">
      <AttemptDetails
        v-for="(attempt, index) in attempts"
        :key="attempt.number"
        :attempt
        :kind
        :project="run.work?.copy ?? run.project"
        :open="index === 0"
      />
      <details :open="attempts.length === 0">
        <summary class="small">
          <span class="asked">{{ t("Definition") }}</span>
        </summary>
        <p v-if="step.if" class="written muted mono">
          {{ t("Only if {condition}", { condition: step.if }) }}
        </p>
        <p class="written mono">
          {{ step.run ? joinCommand(step.run) : (step.approval ?? step.prompt) }}
        </p>
      </details>
    </div>
    <DeriveDialog v-if="deriving" :run :workflow :step="step.id" @close="deriving = false" />
  </section>
</template>

<style scoped>
.asked {
  margin-left: 0.25rem;
  font-weight: 500;
}

.written {
  margin-top: 0.5rem;
  white-space: pre-wrap;
}
</style>
