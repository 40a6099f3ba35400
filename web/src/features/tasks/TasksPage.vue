<script setup lang="ts">
import { CalendarClock, CheckCheck, Download, Ellipsis, Upload } from "@lucide/vue";
import { Virtualizer } from "virtua/vue";
import { computed, useTemplateRef } from "vue";
import { byName } from "#contracts/name-order.ts";
import type { Run } from "#contracts/runs.ts";
import type { TaskRow } from "#contracts/tasks.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseMenu from "../../base/BaseMenu.vue";
import EmptyState from "../../base/EmptyState.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import MenuItem from "../../base/MenuItem.vue";
import TextField from "../../base/TextField.vue";
import { toastError } from "../../base/toasts.ts";
import { useAddressFlag } from "../../base/useAddressFlag.ts";
import { useAddressText } from "../../base/useAddressText.ts";
import { useFeed } from "../../host/useFeed.ts";
import { t } from "../../language/t.ts";
import { acknowledge, exportTasks, latestFirst } from "./actions.ts";
import AutomationHeader from "./AutomationHeader.vue";
import ImportDialog from "./ImportDialog.vue";
import { useRunNews } from "./news.ts";
import RunLine from "./RunLine.vue";
import TaskLine from "./TaskLine.vue";
import TemplateList from "./TemplateList.vue";

const { all: tasks, loaded, error } = useFeed("tasks.list");
const { all: runs } = useFeed("runs.list");
const news = useRunNews();
const shown = useAddressText("show");
const search = useAddressText("search");
const importing = useAddressFlag("import");
const scroller = useTemplateRef("scroller");

const sorted = computed(() => tasks.value.toSorted((one, other) => byName(one.name, other.name)));

const filters: { id: string; name(): string; none(): string; rows(): (TaskRow | Run)[] }[] = [
  { id: "", name: () => t("All"), none: () => t("No tasks yet"), rows: () => sorted.value },
  {
    id: "attention",
    name: () => t("Attention"),
    none: () => t("Nothing needs attention"),
    rows: () => [...tasks.value.filter(({ request }) => request), ...latestFirst(news.needing)],
  },
  {
    id: "scheduled",
    name: () => t("Scheduled"),
    none: () => t("Nothing is scheduled"),
    rows: () =>
      tasks.value
        .filter(({ dueAt }) => dueAt)
        .sort((one, other) => (one.dueAt ?? 0) - (other.dueAt ?? 0)),
  },
  {
    id: "paused",
    name: () => t("Paused"),
    none: () => t("No task is paused"),
    rows: () => sorted.value.filter(({ paused }) => paused),
  },
  {
    id: "recent",
    name: () => t("Recent runs"),
    none: () => t("No runs yet"),
    rows: () => latestFirst(runs.value),
  },
];

const filter = computed(() => filters.find(({ id }) => id === shown.value) ?? filters[0]);
const rows = computed(() => {
  const wanted = search.value.trim().toLowerCase();
  const all = loaded.value ? (filter.value?.rows() ?? []) : [];
  return wanted ? all.filter(({ name }) => name.toLowerCase().includes(wanted)) : all;
});
const toAcknowledge = computed(() =>
  shown.value === "attention" ? rows.value.filter((row) => "events" in row) : [],
);
</script>

<template>
  <AutomationHeader :title="t('Tasks')" :adds="t('New task')" to="/tasks/new" />
  <div class="tools column row wrap">
    <div class="row wrap filters" role="group" :aria-label="t('Show')">
      <BaseButton
        v-for="{ id, name } in filters"
        :key="id"
        look="quiet"
        :aria-pressed="id === filter?.id"
        @click="shown = id"
      >
        {{ name() }}
        <span v-if="id === 'attention' && news.needing.length" class="count">{{
          news.needing.length
        }}</span>
      </BaseButton>
    </div>
    <TextField
      v-model="search"
      :label="t('Find by name')"
      :placeholder="t('Find by name')"
      hide-label
    />
    <BaseButton
      v-if="toAcknowledge.length > 1"
      :icon="CheckCheck"
      @click="acknowledge(toAcknowledge)"
    >
      {{ t("Acknowledge all") }}
    </BaseButton>
    <BaseMenu align="end">
      <template #trigger>
        <BaseButton look="quiet" :icon="Ellipsis" :label="t('Import and export')" />
      </template>
      <MenuItem :icon="Upload" @select="importing = true">{{ t("Import tasks…") }}</MenuItem>
      <MenuItem
        :icon="Download"
        :disabled="!tasks.length"
        @select="exportTasks().catch(toastError)"
      >
        {{ t("Export all tasks") }}
      </MenuItem>
    </BaseMenu>
  </div>
  <div ref="scroller" class="scroller">
    <div class="column">
      <ErrorNote v-if="error" :error />
      <LoadingNote v-else-if="!loaded" />
      <Virtualizer
        v-else-if="rows.length > 0"
        :key="shown"
        v-slot="{ item }"
        role="list"
        :data="rows"
        :scroll-ref="scroller ?? undefined"
      >
        <RunLine v-if="'events' in item" :key="`run ${item.id}`" :run="item" named />
        <TaskLine v-else :key="item.id" :task="item" />
      </Virtualizer>
      <template v-else>
        <EmptyState
          :icon="CalendarClock"
          :title="search ? t('Nothing has that name') : (filter?.none() ?? '')"
        >
          {{ t("A task runs a prompt or a workflow on a schedule, with no browser open.") }}
        </EmptyState>
        <TemplateList v-if="tasks.length === 0" />
      </template>
    </div>
  </div>
  <ImportDialog v-if="importing" @close="importing = false" />
</template>

<style scoped>
.tools {
  padding-block: 1rem 0.5rem;
}

.filters {
  gap: 0.125rem;
}

.filters [aria-pressed="true"] {
  background: var(--fill-strong);
  color: var(--text);
}

.count {
  color: var(--attention);
}

.scroller {
  position: relative;
  flex: 1;
  padding-bottom: 2rem;
  overflow-y: auto;
}
</style>
