<script setup lang="ts">
import { Footprints } from "@lucide/vue";
import { computed } from "vue";
import BaseBadge from "../../base/BaseBadge.vue";
import EmptyState from "../../base/EmptyState.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import { formatMoment } from "../../format/time.ts";
import { useFeed } from "../../host/useFeed.ts";
import { t } from "../../language/t.ts";
import ListLine from "../tasks/ListLine.vue";
import { nameOfAttempt, stateNames } from "./wording.ts";

const props = defineProps<{ session?: string }>();
const { all, loaded, error } = useFeed("attempts.list");
const attempts = computed(() =>
  all.value
    .filter(({ session }) => !props.session || session === props.session)
    .toSorted((first, second) => second.startedAt - first.startedAt),
);
</script>

<template>
  <ErrorNote v-if="error" :error />
  <LoadingNote v-else-if="!loaded" />
  <EmptyState v-else-if="attempts.length === 0" :icon="Footprints" :title="t('No attempts yet')">
    {{ t("Ask an agent to do something in the browser. Its steps are recorded here.") }}
  </EmptyState>
  <div v-else role="list">
    <ListLine
      v-for="{ id, name, state, steps, startedAt } in attempts"
      :key="id"
      :to="`/recordings/attempts/${id}`"
      :title="nameOfAttempt({ name })"
      :detail="`${formatMoment(startedAt)} · ${t('{count} recorded step|{count} recorded steps', { count: steps })}`"
    >
      <BaseBadge :tone="state === 'incomplete' ? 'attention' : undefined">
        {{ stateNames[state]() }}
      </BaseBadge>
    </ListLine>
  </div>
</template>
