<script setup lang="ts">
import { computed } from "vue";
import type { RunStep } from "#contracts/workflows.ts";
import { useAddressText } from "../../../base/useAddressText.ts";
import { host } from "../../../host/calls.ts";
import { useFeed } from "../../../host/useFeed.ts";
import { t } from "../../../language/t.ts";
import { useRead } from "../../git/useRead.ts";
import ReadState from "../../inspection/ReadState.vue";
import { useRequests } from "../../permissions/requests.ts";
import RequestEntry from "../../requests/RequestEntry.vue";
import PageHeader from "../../shell/PageHeader.vue";
import StepGraph from "../graph/StepGraph.vue";
import { graphStepOf } from "../kinds.ts";
import PageTrail from "../PageTrail.vue";
import RunControls from "./RunControls.vue";
import RunSummary from "./RunSummary.vue";
import StatusBadge from "./StatusBadge.vue";
import { statuses } from "./statuses.ts";
import StepDetails from "./StepDetails.vue";

const { id } = defineProps<{ id: string }>();
const runs = useFeed("workflows.run", id);
const states = useFeed("workflows.steps", id);
const requests = useRequests();
const selected = useAddressText("step");

// The definition never changes. It is read again only to learn that the run was deleted.
const read = useRead(
  () => host.call("workflows.get", { run: id }),
  [() => runs.loaded.value && !runs.get(id)],
);
const run = computed(() => runs.get(id) ?? read.value?.run);
const stateOf = (step: string): RunStep | undefined => states.get(`${id}/${step}`);
const definitions = computed(() => read.value?.workflow.steps ?? []);
const step = computed(() => definitions.value.find((each) => each.id === selected.value));

const steps = computed(() =>
  definitions.value.map((each) => {
    const { tone, icon, name } = statuses[stateOf(each.id)?.status ?? "pending"];
    return graphStepOf(each, { tone, icon, text: name() });
  }),
);

const watched = computed(
  () =>
    ["attention", "running", "danger"]
      .map((tone) => steps.value.findLast(({ mark }) => mark?.tone === tone))
      .find(Boolean)?.id,
);

const waiting = computed(() => {
  const sessions = new Set(
    states.all.value.flatMap(({ attempts }) => attempts.at(-1)?.session ?? []),
  );
  return requests.all.filter(
    (request) => request.run === id || sessions.has(request.session ?? ""),
  );
});
</script>

<template>
  <PageHeader :title="run?.name ?? t('Workflow')">
    <PageTrail :title="run?.name ?? t('Workflow')" :project="run?.project">
      <StatusBadge v-if="run" :status="run.status" role="status" />
    </PageTrail>
    <RunControls v-if="run" :run />
  </PageHeader>
  <ReadState v-slot="{ value: { workflow } }" :read>
    <div v-if="run" class="run">
      <StepGraph :steps :selected="step?.id" :watched @select="selected = $event ?? ''" />
      <div class="side stack" role="region" :aria-label="t('Details')" tabindex="0">
        <ul v-if="waiting.length > 0" class="waiting stack">
          <RequestEntry v-for="request in waiting" :key="request.id" :request open />
        </ul>
        <StepDetails
          v-if="step"
          :key="step.id"
          :run
          :workflow
          :step
          :state="stateOf(step.id)"
          @close="selected = ''"
        />
        <RunSummary v-else :run />
      </div>
    </div>
  </ReadState>
</template>

<style scoped>
.run {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) min(50%, 32rem);
  min-height: 0;
}

.side {
  position: relative;
  align-content: start;
  gap: 1.75rem;
  padding: 1rem 1.125rem 2rem;
  border-left: var(--hairline);
  overflow-y: auto;
  overflow-wrap: anywhere;
}

.waiting {
  padding: 0;
  list-style: none;
}

@media (max-width: 44rem) {
  .run {
    grid-template: minmax(0, 2fr) minmax(0, 3fr) / minmax(0, 1fr);
  }

  .side {
    border-top: var(--hairline);
    border-left: 0;
  }
}
</style>
