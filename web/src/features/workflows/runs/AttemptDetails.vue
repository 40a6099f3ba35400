<script setup lang="ts">
import { FileDiff, MessageSquare } from "@lucide/vue";
import { computed, ref } from "vue";
import type { StepKind } from "#contracts/workflow-format.ts";
import type { Attempt } from "#contracts/workflows.ts";
import BaseButton from "../../../base/BaseButton.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import { lazily } from "../../../base/lazily.ts";
import { formatDuration, formatMoment } from "../../../format/time.ts";
import { t } from "../../../language/t.ts";
import { useAgents } from "../../agents/agents.ts";
import TextBlock from "../../code/TextBlock.vue";
import MarkdownText from "../../markdown/MarkdownText.vue";
import ConflictList from "./ConflictList.vue";
import StatusBadge from "./StatusBadge.vue";

const ChangesDialog = lazily(() => import("./ChangesDialog.vue"));

const { attempt } = defineProps<{ attempt: Attempt; kind: StepKind; project: string }>();
const agents = useAgents();
const reviewing = ref(false);

const facts = computed(() => {
  const { agent, startedAt, endedAt, exitCode } = attempt;
  return [
    agent && (agents.get(agent)?.name ?? agent),
    formatMoment(startedAt),
    endedAt && formatDuration(endedAt - startedAt),
    exitCode !== undefined && t("Exit status {code}", { code: exitCode }),
  ].filter(Boolean);
});
</script>

<template>
  <details>
    <summary class="small">
      <span class="number">{{ t("Attempt {number}", { number: attempt.number }) }}</span>
      <StatusBadge :status="attempt.status" />
    </summary>
    <div class="body stack">
      <p class="muted small">{{ facts.join(" · ") }}</p>
      <ErrorNote v-if="attempt.error" :error="{ message: attempt.error }" role="none" />
      <ConflictList
        v-if="attempt.conflicts?.length"
        :files="attempt.conflicts"
        :cwd="attempt.cwd"
      />
      <div v-if="attempt.session || attempt.changed" class="row wrap">
        <BaseButton
          v-if="attempt.session"
          :icon="MessageSquare"
          :to="{ name: 'session', params: { id: attempt.session } }"
        >
          {{ t("Open the session") }}
        </BaseButton>
        <BaseButton
          v-if="attempt.changed && attempt.commit"
          :icon="FileDiff"
          @click="reviewing = true"
        >
          {{ t("{count} file|{count} files", { count: attempt.changed }) }}
        </BaseButton>
      </div>
      <template v-if="attempt.output">
        <TextBlock v-if="kind === 'command'" :text="attempt.output" :label="t('Output')" />
        <MarkdownText v-else :text="attempt.output" />
      </template>
      <template v-if="attempt.stderr">
        <p class="muted small" aria-hidden="true">{{ t("Error output") }}</p>
        <TextBlock :text="attempt.stderr" :label="t('Error output')" />
      </template>
    </div>
    <ChangesDialog
      v-if="reviewing && attempt.commit"
      :cwd="project"
      :of="{ kind: 'commit', commit: attempt.commit, since: attempt.from }"
      @close="reviewing = false"
    />
  </details>
</template>

<style scoped>
.number {
  margin-inline: 0.25rem 0.5rem;
  font-weight: 500;
}

.body {
  padding-top: 0.5rem;
}
</style>
