<script setup lang="ts">
import { computed } from "vue";
import type { WorkflowRun } from "#contracts/workflows.ts";
import BaseButton from "../../../base/BaseButton.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import { placeName } from "../../../format/paths.ts";
import { formatDuration, formatMoment } from "../../../format/time.ts";
import { useFeed } from "../../../host/useFeed.ts";
import { t } from "../../../language/t.ts";
import { acknowledge } from "../../tasks/actions.ts";
import { runAddress, studioAddress, versionAddress } from "../addresses.ts";
import RunWork from "./RunWork.vue";
import { hasEnded, originOf } from "./statuses.ts";

const { run } = defineProps<{ run: WorkflowRun }>();
const shared = useFeed("runs.one", run.id);
const row = computed(() => shared.get(run.id));
const facts = computed(() =>
  [
    placeName(run.project),
    formatMoment(run.createdAt),
    run.endedAt && formatDuration(run.endedAt - run.createdAt),
    originOf(run),
  ].filter(Boolean),
);
</script>

<template>
  <section class="stack">
    <h2>{{ t("{done} of {total} steps", run.progress) }}</h2>
    <progress :value="run.progress.done" :max="run.progress.total" :aria-label="t('Steps')" />
    <p class="muted small">{{ facts.join(" · ") }}</p>
    <ErrorNote v-if="run.error" :error="{ message: run.error }" />
    <div v-if="hasEnded(run) && row?.attention">
      <BaseButton @click="acknowledge([row])">{{ t("Acknowledge") }}</BaseButton>
    </div>
    <dl v-if="Object.keys(run.inputs).length > 0" class="small">
      <template v-for="(value, name) in run.inputs" :key="name">
        <dt class="muted">{{ name }}</dt>
        <dd>{{ value }}</dd>
      </template>
    </dl>
    <p class="links row wrap small">
      <RouterLink v-if="run.file" :to="studioAddress(run.project, run.file, run.debug?.step)">{{
        t("Edit the workflow")
      }}</RouterLink>
      <RouterLink v-if="run.version" :to="versionAddress(run.version, run.project)">{{
        t("Open the version")
      }}</RouterLink>
      <RouterLink v-if="run.derived" :to="runAddress(run.derived.run, run.derived.step)">{{
        t("Open the earlier run")
      }}</RouterLink>
      <RouterLink :to="`/tasks/runs/${run.id}`">{{ t("Open its timeline") }}</RouterLink>
    </p>
  </section>
  <RunWork v-if="run.work" :run :work="run.work" />
</template>

<style scoped>
progress {
  width: 100%;
  height: 0.25rem;
  border: 0;
  border-radius: 1rem;
  overflow: hidden;
  background: var(--fill-strong);
  appearance: none;
}

progress::-webkit-progress-bar {
  background: none;
}

progress::-webkit-progress-value {
  background: var(--accent);
}

progress::-moz-progress-bar {
  background: var(--accent);
}

dl {
  display: grid;
  grid-template-columns: fit-content(40%) minmax(0, 1fr);
  gap: 0.25rem 1rem;
}

dd {
  white-space: pre-wrap;
}

.links {
  gap: 0.25rem 1rem;
}
</style>
